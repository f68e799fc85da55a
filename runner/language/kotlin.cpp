#include "runner/language/dialect.hpp"
#include "runner/language/java.hpp"

namespace gauntlet {
namespace {

constexpr std::string_view kotlin_rows = R"(
kotlin:
  package: kotlin
  extensions: [.kt]
  compile: kotlinc -jvm-target 1.8 -J-XX:-PrintWarnings -J-Xmx1g -J-Xss16m -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1
    -J-XX:-UsePerfData -nowarn -d . {sources}
  compile_seconds: 60
  run: JVM -cp {folder}:{installation}/lib/kotlin-stdlib.jar {main}
  time: {factor: 2, extra_seconds: 1}
  memory: {factor: 2, extra_mib: 16}
  example: fun main() = println("ok")
)";

Outline outline_kotlin(const Code& code) {
  const bool has_main = code.has("fun main (");
  return {.can_start = has_main, .is_program = has_main};
}

/// What stands outside any class goes into one that is named after the file.
void arrange_kotlin(Sources& sources) {
  SourceFile& first = sources.files.front();
  first.name.copy = std::filesystem::path(first.name.copy).replace_filename("Submission.kt");
  const Code code(first.text, kotlin_dialect().syntax);
  std::string package;
  std::string_view file_class = "SubmissionKt";
  std::string_view last_class;
  int depth = 0;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code.has(at, "package")) package = code.dotted_name(++at) + ".";
    if (code.has(at, "file : JvmName (")) file_class = code[at + 4].content();
    if (depth == 0 && (code.has(at, "class") || code.has(at, "object"))) {
      last_class = code[at + 1].text;
    }
    if (code.has(at, "fun main (") && (depth == 0 || sources.main_class.empty())) {
      sources.main_class = package + std::string(depth == 0 ? file_class : last_class);
    }
    depth += code.has(at, "{") ? 1 : code.has(at, "}") ? -1 : 0;
  }
  if (sources.main_class.empty()) sources.obstacle = "The program has no `fun main()`.";
}

}  // namespace

const Dialect& kotlin_dialect() {
  static const Dialect dialect{
      .name = "kotlin",
      .rows = replaced(kotlin_rows, "JVM", jvm_command),
      .syntax = {.long_quote = R"(""")", .operators = ".. ..< ?: ?. === !=="},
      .host = Host::jvm,
      .version_option = "-version",
      .assertion_option = "-ea",
      .out_of_memory = java_dialect().out_of_memory,
      .where =
          {{{"-J-XshowSettings:properties", "-J--dry-run"}, "    java.class.path = ", "../../bin"}},
      .outline = outline_kotlin,
      .arrange = arrange_kotlin,
      .runtime_options = java_dialect().runtime_options,
      .read_fault = java_dialect().read_fault};
  return dialect;
}

}  // namespace gauntlet
