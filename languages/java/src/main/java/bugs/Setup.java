package bugs;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.jedis.JedisConnectionFactory;

/**
 * What the programs in this folder share: the server's address, a key of their own, and a link that
 * can spoil one command. Each is run as "java -cp locks.jar bugs.CLASS HOST:PORT".
 */
record Setup(URI server) {
  static final String KEY = "bug:" + UUID.randomUUID();
  static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task);
            thread.setDaemon(true);
            return thread;
          });

  /** What happens to a command. It returns whether the command goes on to the server. */
  interface Fault {
    boolean strike(Socket client) throws Exception;
  }

  static Setup from(String[] args) {
    if (args.length != 1) {
      System.err.println("usage: java -cp locks.jar bugs.CLASS HOST:PORT");
      System.exit(2);
    }
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "warn");
    return new Setup(URI.create("redis://" + args[0]));
  }

  /** Ends the program, with 0 if the defect showed and 3 if it did not. */
  static void conclude(boolean shown, String defect) {
    System.out.println(shown ? "DEFECT: " + defect : "The defect did not show.");
    System.exit(shown ? 0 : 3);
  }

  RedisConnectionFactory connect() {
    var connections =
        new JedisConnectionFactory(
            new RedisStandaloneConfiguration(server.getHost(), server.getPort()));
    connections.start();
    connections.getConnection().close(); // connects before the clock starts
    return connections;
  }

  /** Connects over a link, on which the first command that matches meets the fault. */
  RedisConnectionFactory connect(String command, Fault fault) throws IOException {
    var listener = new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"));
    var struck = new AtomicBoolean();
    Callable<Void> accept =
        () -> {
          while (true) {
            Socket client = listener.accept();
            Socket redis = new Socket(server.getHost(), server.getPort());
            THREADS.submit(() -> redis.getInputStream().transferTo(client.getOutputStream()));
            THREADS.submit(
                () -> {
                  byte[] bytes = new byte[65536];
                  for (int n; (n = client.getInputStream().read(bytes)) > 0; ) {
                    String text = new String(bytes, 0, n, StandardCharsets.ISO_8859_1);
                    boolean matches = Pattern.compile(command).matcher(text).find();
                    if (!matches || struck.getAndSet(true) || fault.strike(client)) {
                      redis.getOutputStream().write(bytes, 0, n);
                    }
                  }
                  return null;
                });
          }
        };
    THREADS.submit(accept);
    return new Setup(URI.create("redis://127.0.0.1:" + listener.getLocalPort())).connect();
  }
}
