"""The Python driver against a server on 127.0.0.1:PORT. With lz4 installed it compresses."""

import datetime
import sys
from decimal import Decimal
from pathlib import Path
from uuid import uuid1, uuid4

from cassandra.cluster import Cluster, Session
from cassandra.query import BatchStatement, SimpleStatement
from cassandra.util import Date, Duration, Time

KEYSPACE = "client_python"
VALUES = {
    "ascii": "plain",
    "bigint": -(2**63),
    "blob": b"\x00\xff" * 100_000,
    "boolean": True,
    "date": Date("2024-02-29"),
    "decimal": Decimal("-0.05"),
    "double": 0.1,
    "duration": Duration(1, 2, 3000),
    "float": 1.5,
    "inet": "::1",
    "int": 7,
    "smallint": -300,
    "text": "naïve 🍜",
    "time": Time("23:59:59.999999999"),
    "timestamp": datetime.datetime.fromisoformat("2024-02-29T01:02:03.004"),
    "timeuuid": uuid1(),
    "tinyint": -8,
    "uuid": uuid4(),
    "varint": 10**30,
    "list": [3, 1, 3],
    "set": {"a", "b"},
    "map": {"k": [1, 2]},
    "tuple": (1, "one"),
    "udt": ("Main Street", 12345),
}


def create_schema(session: Session) -> None:
    session.execute(f"DROP KEYSPACE IF EXISTS {KEYSPACE}")
    replication = {"class": "SimpleStrategy", "replication_factor": 1}
    session.execute(f"CREATE KEYSPACE {KEYSPACE} WITH replication = {replication}")
    session.set_keyspace(KEYSPACE)
    for statement in Path("schema.cql").read_text().split(";")[:-1]:
        session.execute(statement)


def check_metadata(session: Session) -> None:
    keyspace = session.cluster.metadata.keyspaces[KEYSPACE]
    events = keyspace.tables["events"]
    assert [column.name for column in events.primary_key] == ["k", "c"]
    assert events.columns["c"].is_reversed
    assert list(events.indexes) == ["events_by_v"]
    assert keyspace.user_types["address"].field_types == ["text", "int"]
    nested = keyspace.tables["every_type"].columns["c_map"]
    assert nested.cql_type == "map<text, frozen<list<int>>>"


def check_types(session: Session) -> None:
    columns = [("every_type", name, value) for name, value in VALUES.items()]
    for table, name, value in [*columns, ("embeddings", "vector", [0.5, 1.0, -2.0])]:
        insert = session.prepare(f"INSERT INTO {table} (id, c_{name}) VALUES (1, ?)")
        session.execute(insert, [value])
        (found,) = session.execute(f"SELECT c_{name} FROM {table} WHERE id = 1").one()
        assert found == value, name
    session.execute("UPDATE counts SET n = n + %s WHERE id = 1", [5])
    assert session.execute("SELECT n FROM counts").one().n == 5


def check_batches_and_pages(session: Session) -> None:
    insert = session.prepare("INSERT INTO events (k, c, v) VALUES (1, ?, 'x')")
    batch = BatchStatement()
    for c in range(25):
        batch.add(insert, [c])
    session.execute(batch)
    select = SimpleStatement("SELECT c FROM events WHERE k = 1", fetch_size=10)
    rows = session.execute(select)
    assert len(rows.current_rows) == 10
    assert [row.c for row in rows] == list(reversed(range(25)))


def check_conditions(session: Session) -> None:
    claim = session.prepare(
        "INSERT INTO events (k, c, v) VALUES (2, 0, ?) IF NOT EXISTS"
    )
    assert session.execute(claim, ["first"]).was_applied
    rejected = session.execute(claim, ["second"])
    assert not rejected.was_applied
    assert rejected.one().v == "first"


def check_schema_change(session: Session) -> None:
    select = session.prepare("SELECT * FROM events WHERE k = 2")
    session.execute("ALTER TABLE events ADD added int")
    assert session.execute(select).column_names == ["k", "c", "added", "v"]


def check_warnings_and_traces(session: Session) -> None:
    result = session.execute("SELECT count(*) FROM events", trace=True)
    assert result.one().count == 26
    assert len(result.response_future.warnings) == 1
    trace = result.get_query_trace()
    assert trace.parameters["query"] == "SELECT count(*) FROM events"
    assert trace.events


with Cluster(port=int(sys.argv[1])) as cluster:
    session = cluster.connect()
    assert cluster.protocol_version == 5
    create_schema(session)
    check_metadata(session)
    check_types(session)
    check_batches_and_pages(session)
    check_conditions(session)
    check_schema_change(session)
    check_warnings_and_traces(session)
