import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.Set;

/** The Java driver finds three test nodes and fails over. The argument is the server's path. */
final class Failover {
  private Failover() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    var server =
        new ProcessBuilder(arguments[0], "--port", "0", "--nodes", "3", "--commands").start();
    var replies = server.inputReader();
    var ports =
        replies.lines().limit(3).map(line -> Integer.valueOf(line.split(":")[1])).toList();
    try (var commands = new PrintStream(server.getOutputStream(), true);
        var session = Driver.connect(ports.get(0))) {
      session.execute("CREATE TABLE test.t (k int PRIMARY KEY)");
      for (int node = 0; node < ports.size(); node++) {
        var live = new HashSet<>(ports);
        awaitCoordinators(session, live);
        commands.println("stop " + node);
        Driver.expect("ok", replies.readLine());
        live.remove(ports.get(node));
        Driver.expect(live, coordinators(session));
        commands.println("start " + node);
        Driver.expect("ok", replies.readLine());
      }
      awaitCoordinators(session, new HashSet<>(ports));
    }
  }

  private static void awaitCoordinators(CqlSession session, Set<Integer> ports)
      throws InterruptedException {
    for (int tries = 0; tries < 300 && !coordinators(session).equals(ports); tries++) {
      Thread.sleep(200);
    }
    Driver.expect(ports, coordinators(session));
  }

  /** The ports of the nodes that serve a round of writes. */
  private static Set<Integer> coordinators(CqlSession session) {
    var insert = session.prepare("INSERT INTO test.t (k) VALUES (?)");
    var ports = new HashSet<Integer>();
    for (int key = 0; key < 200; key++) {
      var write =
          insert.bind(key).setConsistencyLevel(ConsistencyLevel.QUORUM).setIdempotent(true);
      var node = session.execute(write).getExecutionInfo().getCoordinator();
      ports.add(((InetSocketAddress) node.getEndPoint().resolve()).getPort());
    }
    return ports;
  }
}
