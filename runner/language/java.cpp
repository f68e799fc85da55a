#include <algorithm>
#include <set>
#include <utility>

#include "runner/language/dialect.hpp"

namespace gauntlet {
namespace {

constexpr const char* java_rows = R"(
java:
  package: default-jdk-headless
  extensions: [.java]
  compile: javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xss64m
    -encoding UTF-8 -proc:none -nowarn -Xmaxerrs 5 -XDstringConcat=inline -d . {sources}
  # The heap starts small and grows with what is live, so garbage alone breaks no memory limit.
  # Its ceiling is far above any limit, so a program that needs too much gets MLE and not RE.
  run: java -XX:+UseSerialGC -XX:-UsePerfData -Xms32m -Xmn16m -Xmx16g -Xss{stack_kib}k
    -Dfile.encoding=UTF-8 -DONLINE_JUDGE=1 -DBOJ=1 -cp {folder} {main}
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

 private:
  static bool declares_type(const Code& code, std::size_t at) {
    if (!code.is_name(at + 1)) return false;
    if (code.has(at, "record")) return code.has(at + 2, "(") || code.has(at + 2, "<");
    return code.has(at, "class") || code.has(at, "interface") || code.has(at, "enum");
  }

  void add_main() {
    // Since Java 21 `main` may stand outside any class, which then takes the file's name.
    std::string name = scopes_.empty() ? "Main" : "";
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
  Outline outline{.can_start = !classes.with_main.empty(), .title = classes.public_class};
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

std::optional<Fault> java_fault(const Run& run) {
  auto lines = lines_of(run.errors);
  // The JDK's own frames name files such as Scanner.java, as a user's may.
  std::erase_if(lines, [](std::string_view line) {
    return line.starts_with("\tat java.") || line.starts_with("\tat jdk.");
  });
  const auto uncaught = from_first(lines, "Exception in thread \"");
  if (uncaught.empty()) return std::nullopt;
  const auto cause = from_last(uncaught, "Caused by: ");
  const auto thrown = cause.empty() ? text_after(text_after(uncaught.front(), "thread \""), "\" ")
                                    : text_after(cause.front(), "Caused by: ");
  Fault fault{"throws " + replaced(thrown, "java.lang.", "")};
  add_stack(fault, cause, "\tat ", "(");
  add_stack(fault, uncaught, "\tat ", "(");
  return fault;
}

}  // namespace

const Dialect& java_dialect() {
  static const Dialect dialect{
      .name = "java",
      .rows = java_rows,
      .syntax = java_syntax,
      .host = Host::jvm,
      .where = {{{"-J-XshowSettings:properties", "-version"}, "    java.home = ", true}},
      .outline = outline_java,
      .arrange = arrange_java,
      .speedup = speed_up_javac,
      .read_fault = java_fault};
  return dialect;
}

}  // namespace gauntlet
