"""cqlsh against a server on 127.0.0.1:PORT."""

import subprocess
import sys
import tempfile
from pathlib import Path

KEYSPACE = "client_cqlsh"
ROW = (
    '{"id": 1, "c_ascii": "plain", "c_bigint": -9, "c_blob": "0x00ff", "c_boolean": true,'
    ' "c_date": "2024-02-29", "c_decimal": -0.05, "c_double": 0.25, "c_float": 1.5,'
    ' "c_inet": "::1", "c_int": 7, "c_smallint": -300, "c_text": "naïve",'
    ' "c_time": "23:59:59.999999999", "c_timestamp": "2024-02-29 01:02:03.004Z",'
    ' "c_timeuuid": "f0000000-a838-11ee-8000-000000000001", "c_tinyint": -8,'
    ' "c_uuid": "6ba7b810-9dad-41d1-80b4-00c04fd430c8", "c_varint": 1234567890123456789012,'
    ' "c_list": [3, 1], "c_set": ["a"], "c_map": {"k": [1]}, "c_tuple": [1, "one"],'
    ' "c_udt": {"street": "Main Street", "zip": 12345}}'
)


def cqlsh(commands: str) -> str:
    program = [str(Path(sys.executable).with_name("cqlsh")), "127.0.0.1", sys.argv[1]]
    done = subprocess.run(
        program, input=commands + "\n", capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def in_keyspace(commands: str) -> str:
    return cqlsh(f"USE {KEYSPACE};\n{commands}")


def create_schema() -> None:
    replication = {"class": "SimpleStrategy", "replication_factor": 1}
    cqlsh(
        f"DROP KEYSPACE IF EXISTS {KEYSPACE};\n"
        f"CREATE KEYSPACE {KEYSPACE} WITH replication = {replication};"
    )
    in_keyspace(Path("schema.cql").read_text())


def check_describe() -> None:
    described = in_keyspace("DESCRIBE KEYSPACE;")
    assert "WITH CLUSTERING ORDER BY (c DESC)" in described
    assert f"CREATE INDEX events_by_v ON {KEYSPACE}.events (v);" in described
    schema = described[described.index("CREATE KEYSPACE") :]
    cqlsh(f"DROP KEYSPACE {KEYSPACE};\n{schema}")
    assert in_keyspace("DESCRIBE KEYSPACE;") == described
    assert "Murmur3Partitioner" in in_keyspace("DESCRIBE CLUSTER;")


def check_statements() -> None:
    inserts = [f"INSERT INTO events (k, c) VALUES (1, {c});" for c in range(25)]
    in_keyspace("\n".join(["BEGIN BATCH", *inserts, "APPLY BATCH;"]))
    assert "(25 rows)" in in_keyspace("PAGING 10\nSELECT * FROM events;")
    claim = "INSERT INTO events (k, c) VALUES (2, 0) IF NOT EXISTS;"
    assert "True" in in_keyspace(claim)
    assert "False" in in_keyspace(claim)
    traced = in_keyspace("TRACING ON\nSELECT * FROM events WHERE k = 2;")
    assert "Execute CQL3 query" in traced
    assert "Request complete" in traced


def check_copy(file: Path) -> None:
    select = "SELECT * FROM every_type;"
    before = in_keyspace(f"INSERT INTO every_type JSON '{ROW}';\n{select}")
    options = "WITH boolstyle = 'yes,no' AND decimalsep = ',' AND delimiter = '|'"
    in_keyspace(f"COPY every_type TO '{file}' {options};")
    assert {"yes", "-0,05"} <= set(file.read_text().strip().split("|"))
    in_keyspace(f"TRUNCATE every_type;\nCOPY every_type FROM '{file}' {options};")
    assert in_keyspace(select) == before


create_schema()
check_describe()
check_statements()
with tempfile.TemporaryDirectory() as folder:
    check_copy(Path(folder, "rows.csv"))
