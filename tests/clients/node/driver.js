// The Node.js driver against a server on 127.0.0.1:PORT.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { argv } from "node:process";
import cassandra from "cassandra-driver";

const { types } = cassandra;
const keyspace = "client_node";
const prepare = { prepare: true };
const client = new cassandra.Client({
  contactPoints: ["127.0.0.1"],
  localDataCenter: "datacenter1",
  protocolOptions: { port: Number(argv[2]) },
});

async function createSchema() {
  const replication = "{'class': 'SimpleStrategy', 'replication_factor': 1}";
  await client.execute(`DROP KEYSPACE IF EXISTS ${keyspace}`);
  await client.execute(`CREATE KEYSPACE ${keyspace} WITH replication = ${replication}`);
  await client.execute(`USE ${keyspace}`);
  for (const statement of readFileSync("schema.cql", "utf8").split(";").slice(0, -1)) {
    await client.execute(statement);
  }
}

async function checkMetadata() {
  const events = await client.metadata.getTable(keyspace, "events");
  assert.equal(events.partitionKeys[0].name, "k");
  assert.deepEqual(events.clusteringOrder, ["DESC"]);
  assert.equal(events.indexes[0].name, "events_by_v");
  const { fields } = await client.metadata.getUdt(keyspace, "address");
  assert.deepEqual(fields.map(({ name }) => name), ["street", "zip"]);
}

async function roundTrip(table, column, value) {
  await client.execute(`INSERT INTO ${table} (id, ${column}) VALUES (1, ?)`, [value], prepare);
  return (await client.execute(`SELECT ${column} FROM ${table}`)).first()[column];
}

async function checkTypes() {
  const values = {
    ascii: "plain",
    bigint: types.Long.MIN_VALUE,
    blob: Buffer.from([0, 255]),
    boolean: true,
    date: types.LocalDate.fromString("2024-02-29"),
    decimal: types.BigDecimal.fromString("-0.05"),
    double: 0.1,
    duration: types.Duration.fromString("1mo2d3us"),
    float: 1.5,
    inet: types.InetAddress.fromString("::1"),
    int: 7,
    smallint: -300,
    text: "naïve 🍜",
    time: types.LocalTime.fromString("23:59:59.999999999"),
    timestamp: new Date(1709168523004),
    timeuuid: types.TimeUuid.now(),
    tinyint: -8,
    uuid: types.Uuid.random(),
    varint: types.Integer.fromString("1234567890123456789012"),
    list: [3, 1, 3],
    set: ["a", "b"],
    map: { k: [1, 2] },
    tuple: new types.Tuple(1, "one"),
    udt: { street: "Main Street", zip: 12345 },
  };
  for (const [name, value] of Object.entries(values)) {
    const found = await roundTrip("every_type", `c_${name}`, value);
    assert.ok(value.equals?.(found) ?? JSON.stringify(found) === JSON.stringify(value), name);
  }
  const vector = await roundTrip("embeddings", "c_vector", new Float32Array([0.5, 1, -2]));
  assert.deepEqual([...vector], [0.5, 1, -2]);
  await client.execute("UPDATE counts SET n = n + ? WHERE id = 1", [5], prepare);
  assert.equal((await client.execute("SELECT n FROM counts")).first().n.toNumber(), 5);
}

async function checkBatchesAndPages() {
  const keys = [...Array(25).keys()];
  const query = "INSERT INTO events (k, c, v) VALUES (1, ?, 'x')";
  await client.batch(keys.map((c) => ({ query, params: [c] })), prepare);
  const result = await client.execute("SELECT c FROM events WHERE k = 1", [], { fetchSize: 10 });
  assert.equal(result.rowLength, 10);
  for await (const row of result) {
    assert.equal(row.c, keys.pop());
  }
  assert.deepEqual(keys, []);
}

async function checkConditions() {
  const claim = "INSERT INTO events (k, c, v) VALUES (2, 0, ?) IF NOT EXISTS";
  assert.ok((await client.execute(claim, ["first"], prepare)).wasApplied());
  const rejected = await client.execute(claim, ["second"], prepare);
  assert.ok(!rejected.wasApplied());
  assert.equal(rejected.first().v, "first");
}

try {
  await createSchema();
  await checkMetadata();
  await checkTypes();
  await checkBatchesAndPages();
  await checkConditions();
} finally {
  await client.shutdown();
}
