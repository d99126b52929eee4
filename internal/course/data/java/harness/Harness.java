import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URL;
import java.net.URLClassLoader;

/**
 * Runs one client of the learner's lock. With the argument "host" it runs one for each connection,
 * since Spring takes a second to start. Each has its own copy of the learner's classes.
 */
public final class Harness {
  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    if (!args[0].equals("host")) {
      String[] settings = {env("HOST"), env("PORT"), env("TTL_MS"), args[0]};
      HarnessClient.serve(settings, in, System.out);
      System.exit(0);
    }
    ServerSocket server = new ServerSocket(0, 100, InetAddress.getByName("127.0.0.1"));
    System.out.println("locklab host 127.0.0.1:" + server.getLocalPort());
    new Thread(() -> System.exit(in.lines().toList().size())).start(); // when the input ends
    while (true) {
      Socket guest = server.accept();
      new Thread(() -> serve(guest)).start();
    }
  }

  private static String env(String name) {
    return System.getenv("LOCKLAB_" + name);
  }

  private static void serve(Socket guest) {
    try (guest) {
      guest.setTcpNoDelay(true);
      BufferedReader in = new BufferedReader(new InputStreamReader(guest.getInputStream()));
      new OwnClasses()
          .loadClass("HarnessClient")
          .getMethod("serve", String[].class, BufferedReader.class, PrintStream.class)
          .invoke(null, in.readLine().split(" "), in, new PrintStream(guest.getOutputStream()));
    } catch (IOException | ReflectiveOperationException e) {
      // The connection has ended, and so has the client.
    }
  }

  /** Loads the classes of this folder again, and shares the libraries. */
  private static final class OwnClasses extends URLClassLoader {
    OwnClasses() {
      super(new URL[] {Harness.class.getProtectionDomain().getCodeSource().getLocation()});
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      if (name.contains(".")) return super.loadClass(name, resolve);
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }
  }
}
