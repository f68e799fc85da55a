import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinWorkerThread;

/**
 * Runs a Java program again and again in one JVM. Where only its main class has a static
 * initialiser, its classes are kept, with all that the JVM has compiled of them, and their static
 * fields are set afresh for each run. Otherwise each run gets a new class loader.
 *
 * <p>Usage: WarmDriver CLASS_PATH CLASS. The protocol is in ../driver.hpp.
 */
public final class WarmDriver {
  private static final String REQUESTS = "/proc/self/fd/4";
  private static final String REPLIES = "/proc/self/fd/5";
  private static final String QUEUE = "/proc/self/fd/7";
  /** As long as the name that it replaces. */
  private static final String INITIALISER = "$clinit$";
  private static final long EXIT_GRACE_MS = 500;
  private static final long TOO_SHORT_TO_FILL_MEMORY_NS = 2_000_000;
  private static final String PEAK_FIELD = "VmHWM:";

  private static OutputStream replies;
  private static ClassLoader libraries;
  private static volatile Run current;

  /** What the program's classes get in place of a few members of the JDK: see {@link Rewiring}. */
  public static final class StandIn {
    public static FileDescriptor in;
    public static FileDescriptor out;
    public static FileDescriptor err;

    public static void exit(int status) {
      current.end(status);
      throw new Exit();
    }

    public static Map<String, String> getenv() {
      Map<String, String> all = new HashMap<>(System.getenv());
      all.putAll(current.environment);
      return all;
    }

    public static String getenv(String name) {
      return current.environment.getOrDefault(name, System.getenv(name));
    }

    /** java.lang.IO would keep reading the first run's input. */
    public static String readln() throws IOException {
      if (current.lines == null) {
        current.lines =
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
      }
      return current.lines.readLine();
    }

    public static String readln(String prompt) throws IOException {
      System.out.print(prompt);
      return readln();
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
    final List<String> arguments = new ArrayList<>();
    final Map<String, String> environment = new HashMap<>();
    BufferedReader lines;
    volatile boolean ended;
    int status;

    Run(String request) throws IOException {
      for (String word : request.split("\0")) {
        if (word.startsWith("a")) arguments.add(word.substring(1));
        if (word.startsWith("e")) {
          int sign = word.indexOf('=');
          environment.put(word.substring(1, sign), word.substring(sign + 1));
        }
      }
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

  /** Points a class file's references to MEMBERS at StandIn. */
  private static final class Rewiring {
    private static final Set<String> MEMBERS = Set.of("java/lang/System.exit",
        "java/lang/System.getenv", "java/lang/IO.readln", "java/io/FileDescriptor.in",
        "java/io/FileDescriptor.out", "java/io/FileDescriptor.err");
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

    /** The offset of the name of its static initialiser, or 0 if it has none. */
    int initialiserName() {
      for (int offset : offsets) {
        if (file.get(offset) == UTF8 && textAt(offset).equals("<clinit>")) return offset + 3;
      }
      return 0;
    }

    /** Makes the static initialiser a method that can be called again. False if it cannot be. */
    boolean exposeInitialiser() {
      if (Modifier.isInterface(file.getChar(poolEnd))) return false;
      System.arraycopy(INITIALISER.getBytes(StandardCharsets.UTF_8), 0, file.array(),
          initialiserName(), INITIALISER.length());
      // Only a true initialiser may set a final field. Sections 4.1 and 4.5 give the layout.
      int at = poolEnd + 8 + 2 * file.getChar(poolEnd + 6) + 2;
      for (int fields = file.getChar(at - 2); fields > 0; fields--) {
        int flags = at;
        boolean isConstant = false;
        at += 8;
        for (int attributes = file.getChar(at - 2); attributes > 0; attributes--) {
          isConstant |= textAt(offsets[file.getChar(at)]).equals("ConstantValue");
          at += 6 + file.getInt(at + 2);
        }
        if (!isConstant) file.putChar(flags, (char) (file.getChar(flags) & ~Modifier.FINAL));
      }
      return true;
    }

    private String textAt(int entry) {
      return new String(file.array(), entry + 3, file.getChar(entry + 1), StandardCharsets.UTF_8);
    }

    /** The name of the class or member that the two bytes at `offset` refer to. */
    private String nameAt(int offset) {
      return textAt(offsets[file.getChar(offsets[file.getChar(offset)] + 1)]);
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
    /** Other classes are initialised at their first use, which only the JVM can notice. */
    static volatile boolean canBeReused;

    private final Path folder;
    private final String mainName;
    private final List<Class<?>> defined = new ArrayList<>();
    private final Map<Field, Object> staticDefaults = new HashMap<>();
    private Class<?> mainClass;
    private Method initialiser;
    private Method main;

    ProgramLoader(Path folder, String mainName) {
      super(libraries);
      this.folder = folder;
      this.mainName = mainName;
    }

    /** Makes every static field what it is before any code has run. */
    void clearStatics() throws IllegalAccessException {
      for (Class<?> type : defined.toArray(new Class<?>[ 0 ])) {
        for (Field field : type.getDeclaredFields()) {
          if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) != Modifier.STATIC)
            continue;
          field.setAccessible(true);
          staticDefaults.put(field, Array.get(Array.newInstance(field.getType(), 1), 0));
        }
        defined.remove(type);
      }
      for (Map.Entry<Field, Object> entry : staticDefaults.entrySet()) {
        entry.getKey().set(null, entry.getValue());
      }
    }

    private Method method(String name, Class<?>... parameters) {
      for (Class<?> type = mainClass; type != null; type = type.getSuperclass()) {
        try {
          Method found = type.getDeclaredMethod(name, parameters);
          found.setAccessible(true);
          return found;
        } catch (NoSuchMethodException absent) {
          // It may be inherited.
        }
      }
      return null;
    }

    void callMain(String[] words) throws ReflectiveOperationException {
      if (mainClass == null) {
        mainClass = Class.forName(mainName, true, this);
        initialiser = method(INITIALISER);
        main = method("main", String[].class);
        if (main == null) main = method("main");
        if (main == null) giveUp("it has no main");
      }
      if (initialiser != null) initialiser.invoke(null);
      Object instance = null;
      if (!Modifier.isStatic(main.getModifiers())) {
        Constructor<?> constructor = mainClass.getDeclaredConstructor();
        constructor.setAccessible(true);
        instance = constructor.newInstance();
      }
      main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {words});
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
          Rewiring rewiring = new Rewiring(Files.readAllBytes(file));
          if (canBeReused && rewiring.initialiserName() != 0) {
            canBeReused = name.equals(mainName) && rewiring.exposeInitialiser();
          }
          REWIRED.put(name, rewiring.result());
        } catch (IOException absent) {
          throw new ClassNotFoundException(name, absent);
        }
      }
      byte[] bytes = REWIRED.get(name);
      Class<?> type = defineClass(name, bytes, 0, bytes.length);
      defined.add(type);
      return type;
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

  /** Returns the status that the JVM would end with, unless the program asks for another. */
  private static int callMain(ProgramLoader loader, String[] words)
      throws ReflectiveOperationException {
    Throwable thrown;
    try {
      loader.callMain(words);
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
    InputStream requests = new FileInputStream(REQUESTS);
    replies = new FileOutputStream(REPLIES);
    try (InputStream queue = new FileInputStream(QUEUE)) {
      ProgramLoader.canBeReused = queue.read() != 0;
    }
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
    ProgramLoader loader = new ProgramLoader(folder, arguments[1]);
    for (int length; (length = requests.read(request)) > 0;) {
      long start = System.nanoTime();
      Run run = current = new Run(new String(request, 1, length - 1, StandardCharsets.UTF_8));
      Thread.setDefaultUncaughtExceptionHandler(null);
      int status = callMain(loader, run.arguments.toArray(new String[0]));
      joinThreads();
      run.end(status);
      current = null;
      boolean wasShort = System.nanoTime() - start < TOO_SHORT_TO_FILL_MEMORY_NS;
      reply("exit " + run.status + " 0 " + (wasShort ? "0" : peakKibibytes()));
      if (ProgramLoader.canBeReused) loader.clearStatics(); // This may load one more class.
      if (!ProgramLoader.canBeReused) loader = new ProgramLoader(folder, arguments[1]);
    }
  }
}
