import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinWorkerThread;

/**
 * Runs a Java program again and again in one JVM. A new class loader gives each run fresh static
 * state.
 *
 * <p>Usage: WarmDriver CLASS_PATH CLASS. The protocol is in ../driver.hpp.
 */
public final class WarmDriver {
  private static final int REQUESTS = 4;
  private static final int REPLIES = 5;
  private static final long EXIT_GRACE_MS = 500;
  private static final String PEAK_FIELD = "VmHWM:";

  private static OutputStream replies;
  private static ClassLoader libraries;
  private static volatile Run current;

  /** What the program's classes get in place of three members of the JDK: see {@link Rewiring}. */
  public static final class StandIn {
    public static FileDescriptor in;
    public static FileDescriptor out;
    public static FileDescriptor err;

    public static void exit(int status) {
      current.end(status);
      throw new Exit();
    }
  }

  private static final class Exit extends Error {
    Exit() {
      super(null, null, false, false);
    }
  }

  /** One run's streams and ending. The streams are opened anew, since programs close them. */
  private static final class Run {
    final FileInputStream in = new FileInputStream("/proc/self/fd/0");
    final FileOutputStream out = new FileOutputStream("/proc/self/fd/1", true);
    final FileOutputStream err = new FileOutputStream("/proc/self/fd/2", true);
    volatile boolean ended;
    int status;

    Run() throws IOException {
      StandIn.in = in.getFD();
      StandIn.out = out.getFD();
      StandIn.err = err.getFD();
      System.setIn(new BufferedInputStream(in));
      System.setOut(new PrintStream(new BufferedOutputStream(out), true, "UTF-8"));
      System.setErr(new PrintStream(err, true, "UTF-8"));
    }

    /** The first ending counts, and nothing that a `finally` block prints after it. */
    synchronized void end(int code) {
      if (ended) return;
      status = code & 0xff;
      ended = true;
      for (Closeable stream : new Closeable[] {in, out, err}) {
        try {
          stream.close();
        } catch (IOException ignored) {
          // It is a file in memory: nothing was left to write.
        }
      }
    }
  }

  /** Points a class file's references to System.exit and FileDescriptor.in/out/err at StandIn. */
  private static final class Rewiring {
    private static final Set<String> MEMBERS = Set.of("java/lang/System.exit",
        "java/io/FileDescriptor.in", "java/io/FileDescriptor.out", "java/io/FileDescriptor.err");
    // The constant pool: see section 4.4 of the Java Virtual Machine Specification.
    private static final int COUNT_OFFSET = 8;
    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, METHOD = 10;
    private static final int[] SIZE_BY_TAG = {
        0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};

    private final ByteBuffer file;
    private final int[] offsets;
    private int poolEnd = COUNT_OFFSET + 2;

    Rewiring(byte[] bytes) {
      file = ByteBuffer.wrap(bytes);
      offsets = new int[file.getChar(COUNT_OFFSET)];
      for (int index = 1; index < offsets.length; index++) {
        int tag = file.get(poolEnd);
        offsets[index] = poolEnd;
        poolEnd += SIZE_BY_TAG[tag] + (tag == UTF8 ? file.getChar(poolEnd + 1) : 0);
        if (tag == LONG || tag == DOUBLE) index++;
      }
    }

    /** The name of the class or member that the two bytes at `offset` refer to. */
    private String nameAt(int offset) {
      int text = offsets[file.getChar(offsets[file.getChar(offset)] + 1)];
      return new String(file.array(), text + 3, file.getChar(text + 1), StandardCharsets.UTF_8);
    }

    byte[] result() throws IOException {
      int standInName = offsets.length;
      int standInClass = standInName + 1;
      for (int offset : offsets) {
        if (file.get(offset) != FIELD && file.get(offset) != METHOD) continue;
        String member = nameAt(offset + 1) + "." + nameAt(offset + 3);
        if (member.equals("java/lang/Runtime.addShutdownHook")) giveUp("it has a shutdown hook");
        if (MEMBERS.contains(member)) file.putChar(offset + 1, (char) standInClass);
      }
      file.putChar(COUNT_OFFSET, (char) (standInClass + 1));

      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      DataOutputStream result = new DataOutputStream(bytes);
      result.write(file.array(), 0, poolEnd);
      result.writeByte(UTF8);
      result.writeUTF(StandIn.class.getName());
      result.writeByte(CLASS);
      result.writeShort(standInName);
      result.write(file.array(), poolEnd, file.capacity() - poolEnd);
      return bytes.toByteArray();
    }
  }

  private static final class ProgramLoader extends ClassLoader {
    private static final Map<String, byte[]> REWIRED = new ConcurrentHashMap<>();
    private final Path folder;

    ProgramLoader(Path folder) {
      super(libraries);
      this.folder = folder;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (name.equals(StandIn.class.getName())) return StandIn.class;
      // A class that is known to be the program's needs no slow, failing search of the JDK.
      return REWIRED.containsKey(name) ? findClass(name) : super.loadClass(name, resolve);
    }

    @Override
    protected synchronized Class<?> findClass(String name) throws ClassNotFoundException {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) return loaded;
      if (!REWIRED.containsKey(name)) {
        try {
          Path file = folder.resolve(name.replace('.', '/') + ".class");
          REWIRED.put(name, new Rewiring(Files.readAllBytes(file)).result());
        } catch (IOException absent) {
          throw new ClassNotFoundException(name, absent);
        }
      }
      byte[] bytes = REWIRED.get(name);
      return defineClass(name, bytes, 0, bytes.length);
    }
  }

  /** Gives up on a program that called System.exit and yet goes on, in another thread perhaps. */
  private static final class Watchdog extends Thread {
    Watchdog() {
      super(Thread.currentThread().getThreadGroup().getParent(), "watchdog");
      setDaemon(true);
    }

    @Override
    public void run() {
      for (Run lingering = null;;) {
        Run run = current;
        if (run != null && run == lingering) giveUp("it goes on after System.exit");
        lingering = run != null && run.ended ? run : null;
        try {
          sleep(EXIT_GRACE_MS);
        } catch (InterruptedException stop) {
          return;
        }
      }
    }
  }

  private static FileDescriptor descriptor(int number) throws ReflectiveOperationException {
    FileDescriptor descriptor = new FileDescriptor();
    Field field = FileDescriptor.class.getDeclaredField("fd");
    field.setAccessible(true);
    field.setInt(descriptor, number);
    return descriptor;
  }

  private static void reply(String line) {
    try {
      replies.write((line + "\n").getBytes(StandardCharsets.UTF_8));
    } catch (IOException nobodyListens) {
      Runtime.getRuntime().halt(1);
    }
  }

  private static void giveUp(String reason) {
    reply("cannot " + reason);
    Runtime.getRuntime().halt(1);
  }

  private static Method mainOf(Class<?> program) {
    try {
      Method main = program.getMethod("main", String[].class);
      main.setAccessible(true);
      if (Modifier.isStatic(main.getModifiers())) return main;
    } catch (NoSuchMethodException absent) {
      // Reported below.
    }
    giveUp("its main is not public and static");
    return null;
  }

  /** Returns the status that the JVM would end with, unless the program asks for another. */
  private static int callMain(Path folder, String name, String[] words)
      throws ReflectiveOperationException {
    Throwable thrown;
    try {
      mainOf(Class.forName(name, true, new ProgramLoader(folder))).invoke(null, (Object) words);
      return 0;
    } catch (InvocationTargetException fromMain) {
      thrown = fromMain.getCause();
    } catch (Error fromInitialiser) {
      thrown = fromInitialiser;
    }
    Thread self = Thread.currentThread();
    if (!(thrown instanceof Exit)) self.getThreadGroup().uncaughtException(self, thrown);
    return 1;
  }

  /** Waits, as the JVM does, for the threads that are not daemons. */
  private static void joinThreads() throws InterruptedException {
    Thread.interrupted();
    for (boolean joined = true; joined && Thread.activeCount() > 1;) {
      Thread[] threads = new Thread[Thread.activeCount()];
      boolean hasDaemon = false;
      joined = false;
      for (int index = Thread.enumerate(threads) - 1; index >= 0; index--) {
        Thread thread = threads[index];
        if (thread == Thread.currentThread() || thread instanceof ForkJoinWorkerThread) continue;
        if (thread.isDaemon()) {
          hasDaemon = true;
        } else {
          thread.join();
          joined = true;
        }
      }
      if (hasDaemon && !joined) giveUp("it leaves a thread running");
    }
  }

  /** The most memory that this JVM has had resident, over all its runs. */
  private static String peakKibibytes() throws IOException {
    try (InputStream file = new FileInputStream("/proc/self/status")) {
      String status = new String(file.readAllBytes(), StandardCharsets.ISO_8859_1);
      int start = status.indexOf(PEAK_FIELD) + PEAK_FIELD.length();
      return status.substring(start, status.indexOf("kB", start)).trim();
    }
  }

  public static void main(String[] arguments) throws Exception {
    InputStream requests = new FileInputStream(descriptor(REQUESTS));
    replies = new FileOutputStream(descriptor(REPLIES));
    Path folder = null;
    List<URL> jars = new ArrayList<>();
    for (String entry : arguments[0].split(":")) {
      if (folder == null && Files.isDirectory(Path.of(entry))) {
        folder = Path.of(entry);
      } else {
        jars.add(Path.of(entry).toUri().toURL());
      }
    }
    libraries = new URLClassLoader(jars.toArray(new URL[0]), ClassLoader.getPlatformClassLoader());
    new Watchdog().start();

    reply("ready");
    byte[] request = new byte[4096];
    for (int length; (length = requests.read(request)) > 0;) {
      String[] words = length == 1
          ? new String[0]
          : new String(request, 1, length - 2, StandardCharsets.UTF_8).split("\0", -1);
      Run run = current = new Run();
      Thread.setDefaultUncaughtExceptionHandler(null);
      int status = callMain(folder, arguments[1], words);
      joinThreads();
      run.end(status);
      current = null;
      reply("exit " + run.status + " 0 " + peakKibibytes());
    }
  }
}
