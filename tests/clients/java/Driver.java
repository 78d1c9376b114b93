import static java.util.Map.entry;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.ProtocolVersion;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.data.CqlDuration;
import com.datastax.oss.driver.api.core.data.CqlVector;
import com.datastax.oss.driver.api.core.metadata.schema.ClusteringOrder;
import com.datastax.oss.driver.api.core.metadata.schema.KeyspaceMetadata;
import com.datastax.oss.driver.api.core.type.DataTypes;
import com.datastax.oss.driver.api.core.uuid.Uuids;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** The Java driver against a server on 127.0.0.1:PORT. */
final class Driver {
  private static final String KEYSPACE = "client_java";

  private Driver() {}

  public static void main(String[] arguments) throws IOException {
    try (var session = connect(Integer.parseInt(arguments[0]))) {
      expect(ProtocolVersion.V5, session.getContext().getProtocolVersion());
      createSchema(session);
      var keyspace = session.getMetadata().getKeyspace(KEYSPACE).orElseThrow();
      checkMetadata(keyspace);
      checkTypes(session, keyspace);
      checkBatchesAndPages(session);
      checkConditionsAndSchemaChange(session);
    }
  }

  static CqlSession connect(int port) {
    return CqlSession.builder()
        .addContactPoint(new InetSocketAddress("127.0.0.1", port))
        .withLocalDatacenter("datacenter1")
        .build();
  }

  static void expect(Object wanted, Object found) {
    if (!Objects.equals(wanted, found)) {
      throw new AssertionError("wanted " + wanted + ", found " + found);
    }
  }

  private static void createSchema(CqlSession session) throws IOException {
    var replication = "{'class': 'SimpleStrategy', 'replication_factor': 1}";
    session.execute("DROP KEYSPACE IF EXISTS " + KEYSPACE);
    session.execute("CREATE KEYSPACE " + KEYSPACE + " WITH replication = " + replication);
    session.execute("USE " + KEYSPACE);
    for (var statement : Files.readString(Path.of("schema.cql")).strip().split(";")) {
      session.execute(statement);
    }
  }

  private static void checkMetadata(KeyspaceMetadata keyspace) {
    var events = keyspace.getTable("events").orElseThrow();
    expect("k", events.getPartitionKey().get(0).getName().asInternal());
    expect(List.of(ClusteringOrder.DESC), List.copyOf(events.getClusteringColumns().values()));
    expect("v", events.getIndex("events_by_v").orElseThrow().getTarget());
    var vector = keyspace.getTable("embeddings").orElseThrow().getColumn("c_vector").orElseThrow();
    expect(DataTypes.vectorOf(DataTypes.FLOAT, 3), vector.getType());
  }

  private static void checkTypes(CqlSession session, KeyspaceMetadata keyspace) {
    var address = keyspace.getUserDefinedType("address").orElseThrow();
    Map<String, Object> values =
        Map.ofEntries(
            entry("ascii", "plain"),
            entry("bigint", Long.MIN_VALUE),
            entry("blob", ByteBuffer.allocate(200_000)),
            entry("boolean", true),
            entry("date", LocalDate.of(2024, 2, 29)),
            entry("decimal", new BigDecimal("-0.05")),
            entry("double", 0.1),
            entry("duration", CqlDuration.from("1mo2d3us")),
            entry("float", 1.5f),
            entry("inet", InetAddress.getLoopbackAddress()),
            entry("int", 7),
            entry("smallint", (short) -300),
            entry("text", "na\u00efve"),
            entry("time", LocalTime.MAX),
            entry("timestamp", Instant.ofEpochMilli(-1)),
            entry("timeuuid", Uuids.timeBased()),
            entry("tinyint", (byte) -8),
            entry("uuid", Uuids.random()),
            entry("varint", BigInteger.TEN.pow(30)),
            entry("list", List.of(3, 1, 3)),
            entry("set", Set.of("a", "b")),
            entry("map", Map.of("k", List.of(1, 2))),
            entry("tuple", DataTypes.tupleOf(DataTypes.INT, DataTypes.TEXT).newValue(1, "one")),
            entry("udt", address.newValue("Main Street", 12345)));
    values.forEach((name, value) -> roundTrip(session, "every_type", "c_" + name, value));
    roundTrip(session, "embeddings", "c_vector", CqlVector.newInstance(0.5f, 1f, -2f));
    session.execute("UPDATE counts SET n = n + :n WHERE id = 1", Map.<String, Object>of("n", 5L));
    expect(5L, session.execute("SELECT n FROM counts").one().getLong("n"));
  }

  private static void roundTrip(CqlSession session, String table, String column, Object value) {
    var insert = session.prepare("INSERT INTO " + table + " (id, " + column + ") VALUES (1, ?)");
    session.execute(insert.bind(value));
    expect(value, session.execute("SELECT " + column + " FROM " + table).one().getObject(0));
  }

  private static void checkBatchesAndPages(CqlSession session) {
    var insert = session.prepare("INSERT INTO events (k, c, v) VALUES (1, ?, 'x')");
    var batch = BatchStatement.builder(BatchType.LOGGED);
    IntStream.range(0, 25).forEach(c -> batch.addStatement(insert.bind(c)));
    session.execute(batch.build());
    var select = SimpleStatement.newInstance("SELECT c FROM events WHERE k = 1").setPageSize(10);
    var rows = session.execute(select).map(row -> row.getInt("c"));
    expect(10, rows.getAvailableWithoutFetching());
    expect(IntStream.range(0, 25).mapToObj(c -> 24 - c).toList(), rows.all());
    var trace = session.execute(select.setTracing(true)).getExecutionInfo().getQueryTrace();
    expect(select.getQuery(), trace.getParameters().get("query"));
  }

  private static void checkConditionsAndSchemaChange(CqlSession session) {
    var claim = session.prepare("INSERT INTO events (k, c, v) VALUES (2, 0, ?) IF NOT EXISTS");
    expect(true, session.execute(claim.bind("first")).wasApplied());
    var rejected = session.execute(claim.bind("second"));
    expect(false, rejected.wasApplied());
    expect("first", rejected.one().getString("v"));
    var select = session.prepare("SELECT * FROM events WHERE k = 2");
    session.execute("ALTER TABLE events ADD added int");
    expect("first", session.execute(select.bind()).one().getString(3));
  }
}
