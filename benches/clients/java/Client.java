import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;

/**
 * Runs workloads to order with the Java driver's asynchronous calls. benches/src/driver/client.rs
 * describes the dialogue.
 */
final class Client {
  private static final int KEYS = 64;

  /** Keeps the compiler from skipping rows. */
  static Plain last;

  private record Plain(UUID id, long amount, String name, Instant seen, double weight) {
    Plain(Row row) {
      this(row.getUuid(0), row.getLong(1), row.getString(2), row.getInstant(3), row.getDouble(4));
    }

    Object[] values() {
      return new Object[] {id, amount, name, seen, weight};
    }
  }

  private final IntFunction<CompletionStage<Integer>> operation;
  private final boolean timed;
  private final long[] micros;
  private final AtomicInteger started = new AtomicInteger();
  private final AtomicInteger ended = new AtomicInteger();
  private final AtomicInteger rows = new AtomicInteger();
  private final CompletableFuture<Void> done = new CompletableFuture<>();

  private Client(IntFunction<CompletionStage<Integer>> operation, int count, boolean timed) {
    this.operation = operation;
    this.timed = timed;
    this.micros = new long[count];
  }

  public static void main(String[] arguments) throws IOException {
    try (var session = connect(arguments[0].split(":"))) {
      var sample = session.execute("SELECT * FROM helenus_bench.plain LIMIT " + KEYS);
      var values = sample.map(row -> new Plain(row).values()).all();
      var orders = new BufferedReader(new InputStreamReader(System.in));
      for (String line; (line = orders.readLine()) != null; ) {
        var order = line.split(" ", 7);
        var operation = operation(session, order[0], session.prepare(order[6]), values);
        new Client(operation, Integer.parseInt(order[4]), Boolean.parseBoolean(order[5]))
            .run(Integer.parseInt(order[3]));
      }
    }
  }

  private static CqlSession connect(String[] address) {
    var settings =
        DriverConfigLoader.programmaticBuilder()
            .withInt(DefaultDriverOption.CONNECTION_MAX_REQUESTS, 2048)
            .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Duration.ofSeconds(12))
            .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false);
    return CqlSession.builder()
        .addContactPoint(new InetSocketAddress(address[0], Integer.parseInt(address[1])))
        .withLocalDatacenter("datacenter1")
        .withConfigLoader(settings.build())
        .build();
  }

  /** One operation, which says how many rows it handled. */
  private static IntFunction<CompletionStage<Integer>> operation(
      CqlSession session, String verb, PreparedStatement statement, List<Object[]> values) {
    return switch (verb) {
      case "write" ->
          n -> session.executeAsync(statement.bind(values.get(n % KEYS))).thenApply(result -> 1);
      case "read" ->
          n -> session.executeAsync(statement.bind(new UUID(0, n % KEYS))).thenApply(Client::read);
      case "stream" -> n -> session.executeAsync(statement.bind()).thenCompose(Client::readAll);
      default -> throw new IllegalArgumentException("no verb " + verb);
    };
  }

  private static int read(AsyncResultSet page) {
    int count = page.remaining();
    page.currentPage().forEach(row -> last = new Plain(row));
    return count;
  }

  private static CompletionStage<Integer> readAll(AsyncResultSet page) {
    int count = read(page);
    return page.hasMorePages()
        ? page.fetchNextPage().thenCompose(Client::readAll).thenApply(rest -> count + rest)
        : CompletableFuture.completedFuture(count);
  }

  private void run(int concurrency) {
    for (int worker = 0; worker < concurrency; worker++) {
      startNext();
    }
    done.join();
    Arrays.sort(micros);
    System.out.println(rows.get() + " " + micros[(int) (micros.length * 99L / 100)]);
  }

  private void startNext() {
    int number = started.getAndIncrement();
    if (number < micros.length) {
      long start = timed ? System.nanoTime() : 0;
      operation.apply(number).whenComplete((count, error) -> end(number, start, count, error));
    }
  }

  private void end(int number, long start, Integer count, Throwable error) {
    if (error != null) {
      done.completeExceptionally(error);
      return;
    }
    if (timed) {
      micros[number] = (System.nanoTime() - start) / 1000;
    }
    rows.addAndGet(count);
    if (ended.incrementAndGet() == micros.length) {
      done.complete(null);
    }
    startNext();
  }
}
