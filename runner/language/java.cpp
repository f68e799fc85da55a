#include "runner/language/java.hpp"

#include <algorithm>
#include <charconv>
#include <set>
#include <utility>

#include "runner/language/dialect.hpp"
#include "runner/process/text_file.hpp"

namespace gauntlet {
namespace {

constexpr const char* java_rows = R"(
java:
  package: default-jdk-headless
  extensions: [.java]
  compile: javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xss64m
    -encoding UTF-8 -proc:none -nowarn -Xmaxerrs 5 -XDstringConcat=inline -cp .{libraries} -d . {sources}
  run: JVM -cp {folder}{libraries} {main}
  time: {factor: 2, extra_seconds: 1}
  memory: {factor: 2, extra_mib: 16}
  example: class Main { public static void main(String[] a) { System.out.println("ok"); } }
)";

/// What a Java source must be called, and how it can be started.
class JavaClasses {
 public:
  explicit JavaClasses(const Code& code) {
    bool is_public = false;
    std::string_view opens_next;
    for (std::size_t at = 0; at < code.size(); ++at) {
      if (scopes_.empty() && code.has(at, "package")) package = code.dotted_name(++at) + ".";
      if (scopes_.empty() && code.has(at, "public")) is_public = true;
      if (declares_type(code, at)) {
        declared.insert(opens_next = code[at + 1].text);
        if (std::exchange(is_public, false) && public_class.empty()) public_class = opens_next;
      }
      if (code.has(at, "void main (")) add_main();
      if (code.has(at, "{")) scopes_.push_back(std::exchange(opens_next, ""));
      if (code.has(at, "}") && !scopes_.empty()) scopes_.pop_back();
    }
  }

  std::string package;       ///< With a final dot.
  std::string public_class;  ///< javac insists that the file has this name.
  Words with_main;           ///< As the JVM names them: `Outer$Inner`.
  std::set<std::string_view> declared;
  bool is_compact = false;

 private:
  static bool declares_type(const Code& code, std::size_t at) {
    if (!code.is_name(at + 1)) return false;
    if (code.has(at, "record")) return code.has(at + 2, "(") || code.has(at + 2, "<");
    return code.has(at, "class") || code.has(at, "interface") || code.has(at, "enum");
  }

  void add_main() {
    // Since Java 21 `main` may stand outside any class, which then takes the file's name.
    is_compact = is_compact || scopes_.empty();
    std::string name = scopes_.empty() ? "Submission" : "";
    for (const std::string_view scope : scopes_) {
      if (scope.empty()) return;
      name.append(name.empty() ? "" : "$").append(scope);
    }
    with_main.push_back(name);
  }

  std::vector<std::string_view> scopes_;  ///< For each open brace, its type's name if it has one.
};

Outline outline_java(const Code& code) {
  JavaClasses classes(code);
  const bool has_main = !classes.with_main.empty();
  Outline outline{.can_start = has_main, .is_program = has_main, .title = classes.public_class};
  if (outline.can_start && outline.title.empty()) outline.title = classes.with_main.front();
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code.is_name(at) && classes.declared.insert(code[at].text).second) {
      outline.uses.push_back(std::string(code[at].text) + ".java");
    }
  }
  return outline;
}

/// Names each file after its public class, and picks the class to start.
void arrange_java(Sources& sources) {
  for (SourceFile& file : sources.files) {
    const JavaClasses classes({file.text, java_syntax});
    const bool is_first = &file == &sources.files.front();
    constexpr std::size_t longest_name = 240;
    std::filesystem::path copy = file.name.copy;
    // javac finds a file by itself only where its folder is named after its package.
    file.compiled = file.compiled || !classes.package.empty();
    if (is_first && classes.is_compact) {
      file.name.copy = copy.replace_filename("Submission.java");
      sources.main_class = "Submission";
      continue;
    }
    if (!classes.public_class.empty() && classes.public_class.size() <= longest_name) {
      file.name.copy = copy.replace_filename(classes.public_class + ".java");
    } else if (sources.files.size() == 1) {
      file.name.copy = "Main.java";
    }
    if (!is_first || classes.with_main.empty()) continue;
    const auto rank = [&](const std::string& name) {
      return std::tuple(name == "Main", name == classes.public_class,
                        name == std::filesystem::path(file.name.original).stem());
    };
    sources.main_class = classes.package + std::ranges::max(classes.with_main, {}, rank);
  }
  if (sources.main_class.empty()) {
    sources.obstacle = "No class has a `public static void main(String[] args)`.";
  }
}

/// javac's own classes, parsed and verified ahead of time. A JVM ignores an archive that does not
/// fit it.
Speedup speed_up_javac(const Sources& /*sources*/, const std::filesystem::path& compiler,
                       const Words& arguments) {
  if (compiler.filename() != "javac") return {};
  PrecompiledFile archive{
      .name = "javac.jsa",
      .likely_size = mebibytes(20),
      .sources = {{.name = {"A.java"}, .text = "class A { void f() { System.out.println(1); } }"}},
      .making = arguments,
      .using_it = {"-J-XX:SharedArchiveFile={folder}/javac.jsa", "-J-Xlog:disable"},
      .signs_of_damage = {"Java Runtime Environment", "initialization of VM"}};
  archive.making.emplace_back("-J-XX:ArchiveClassesAtExit=javac.jsa");
  return {.file = archive};
}

/// A ceiling far above any limit lets the sandbox judge memory. But since Java 23 the old heap is
/// collected only at the ceiling, which must then fit the limit.
Words heap_ceiling(const std::filesystem::path& runtime) {
  if (runtime.filename() != "java") return {};
  const std::string release = read_text(runtime.parent_path().parent_path() / "release");
  const std::string_view text = text_after(release, "JAVA_VERSION=\"");
  int version = 0;
  std::from_chars(text.data(), text.data() + text.size(), version);
  if (version < 23) return {"-Xmx16g"};
  return {"-Xmx{most_heap_mib}m", "-XX:+ExitOnOutOfMemoryError", "-XX:+DisplayVMOutputToStderr"};
}

std::optional<Fault> java_fault(const Run& run) {
  auto lines = report_lines(run);
  // The JDK's own frames name files such as Scanner.java, as a user's may.
  std::erase_if(lines, [](std::string_view line) {
    return line.starts_with("\tat java.") || line.starts_with("\tat jdk.");
  });
  const auto uncaught = from_first(lines, "Exception in thread \"");
  if (uncaught.empty()) {
    if (ended_well(run) || lines.empty() || !lines.back().starts_with("\tat ")) return std::nullopt;
    Fault fault{"throws an exception from so many calls deep that its name was cut off"};
    add_stack(fault, lines, "\tat ", "(");
    return fault;
  }
  const auto cause = from_last(uncaught, "Caused by: ");
  const auto thrown = cause.empty() ? text_after(text_after(uncaught.front(), "thread \""), "\" ")
                                    : text_after(cause.front(), "Caused by: ");
  Fault fault{"throws " + replaced(thrown, "java.lang.", "")};
  add_stack(fault, cause, "\tat ", "(");
  add_stack(fault, uncaught, "\tat ", "(");
  return fault;
}

Idioms java_idioms() {
  return {.syntax = java_syntax,
          .checks_flow = true,
          .confusable = {"min max", "floor ceil round", "true false", "MIN_VALUE MAX_VALUE",
                         "addFirst addLast", "pollFirst pollLast", "peekFirst peekLast",
                         "print println", "toUpperCase toLowerCase", "nextInt nextLong",
                         "indexOf lastIndexOf"},
          .conversions = {"Math.abs({})"},
          .resets = {"{}.clear()"},
          .widenings = {{"int", "long"}, {"float", "double"}},
          .probes = R"(
final class GauntletProbes {
  static final java.nio.IntBuffer ITEMS = open();
  static java.nio.IntBuffer open() {
    try (java.io.RandomAccessFile file =
        new java.io.RandomAccessFile(java.lang.System.getenv("GAUNTLET_SHARED"), "rw")) {
      return file.getChannel().map(java.nio.channels.FileChannel.MapMode.READ_WRITE, 0, file.length())
          .order(java.nio.ByteOrder.nativeOrder()).asIntBuffer();
    } catch (java.io.IOException error) {
      throw new java.lang.Error(error);
    }
  }
  static void use(java.lang.Object value) {}
  static int choice(int k) { return ITEMS.get(2 * k + 1); }
  static int probe(int k) {
    ITEMS.put(2 * k + 2, 1).put(0, ITEMS.get(0) - 1);
    if (ITEMS.get(0) < 0) throw new java.lang.Error();
    return choice(k);
  }
}
)",
          .probes_last = true,
          .probe = "GauntletProbes.probe({})",
          .choice = "GauntletProbes.choice({})",
          .effect = "(Object)({})",
          .use = "GauntletProbes.use({})",
          // A method holds only 64 KiB of code.
          .most_changes = 1200};
}

}  // namespace

const Dialect& java_dialect() {
  static const Idioms idioms = java_idioms();
  static const Dialect dialect{
      .name = "java",
      .rows = replaced(java_rows, "JVM", jvm_command),
      .syntax = java_syntax,
      .host = Host::jvm,
      .assertion_option = "-ea",
      .out_of_memory = "Terminating due to java.lang.OutOfMemoryError",
      .quick_flags = {"-Xmaxerrs", "1000"},
      .where = {{{"-J-XshowSettings:properties", "-version"}, "    java.home = ", "bin"}},
      .search_variables = {"CLASSPATH"},
      .outline = outline_java,
      .arrange = arrange_java,
      .speedup = speed_up_javac,
      .runtime_options = heap_ceiling,
      .read_fault = java_fault,
      .idioms = &idioms};
  return dialect;
}

}  // namespace gauntlet
