"""The Python driver finds three test nodes and fails over. The argument is the server's path."""

import logging
import subprocess
import sys
import time
from collections.abc import Callable

from cassandra import ConsistencyLevel
from cassandra.cluster import Cluster, Session


def command(line: str) -> str:
    assert server.stdin and server.stdout
    if line:
        print(line, file=server.stdin, flush=True)
    return str(server.stdout.readline()).strip()


def wait_until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def coordinators(session: Session) -> set[int]:
    """The ports of the nodes that serve a round of writes."""
    insert.consistency_level = ConsistencyLevel.QUORUM
    results = [session.execute(insert, [key]) for key in range(60)]
    return {result.response_future.coordinator_host.endpoint.port for result in results}


logging.disable(logging.ERROR)
arguments = [sys.argv[1], "--port", "0", "--nodes", "3", "--commands"]
pipe = subprocess.PIPE
with subprocess.Popen(arguments, stdin=pipe, stdout=pipe, text=True) as server:
    ports = [int(command("").rpartition(":")[2]) for _ in range(3)]
    with Cluster(port=ports[0]) as cluster:
        session = cluster.connect("test", wait_for_all_pools=True)
        session.execute("CREATE TABLE t (k int PRIMARY KEY)")
        insert = session.prepare("INSERT INTO t (k) VALUES (?)")
        assert coordinators(session) == set(ports)
        for node, port in enumerate(ports):
            assert command(f"stop {node}") == "ok"
            assert coordinators(session) == set(ports) - {port}
            assert command(f"start {node}") == "ok"
            wait_until(lambda: coordinators(session) == set(ports))
