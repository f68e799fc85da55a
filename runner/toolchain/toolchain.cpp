#include "runner/toolchain/toolchain.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "runner/process/digest.hpp"
#include "runner/process/errors.hpp"
#include "runner/toolchain/compiler.hpp"
#include "runner/toolchain/executable.hpp"
#include "runner/toolchain/products.hpp"
#include "runner/toolchain/recognise.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_complaint_lines = 30;

/// A memory fault ends the program, and undefined behaviour does not. Frames leave out function
/// names, which with templates would crowd the report out of the excerpt of standard error.
Words sanitizer_environment() {
  const std::string frames = "stack_trace_format='    #%n %S'";
  return {
      "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:"
      "malloc_context_size=4:allocator_may_return_null=1:alloc_dealloc_mismatch=0:"
      "new_delete_type_mismatch=0:" +
          frames,
      "UBSAN_OPTIONS=print_stacktrace=1:" + frames};
}

const Words& first_command(const Language& language) {
  return language.compile.empty() ? language.run : language.compile.front();
}

/// As opposed to a blank such as `{main}`, which stands for the program itself.
bool names_a_tool(const Words& command) { return !command.front().starts_with('{'); }

/// The start of what the compiler said, as the user would have seen it from their own files.
std::string first_errors(const Program& program, std::string_view complaint) {
  std::vector<std::string_view> lines = lines_of(complaint);
  if (lines.size() > most_complaint_lines) {
    lines.resize(most_complaint_lines);
    lines.emplace_back("...");
  }
  return printable(with_original_names(program, fmt::format("{}", fmt::join(lines, "\n"))));
}

/// A lone file is compiled without those beside it, which may be other people's.
std::string hint_about_neighbours(const fs::path& source, const Sources& sources) {
  for (const std::string_view line : lines_of(sources.files.front().text)) {
    const Words words = split_words(replaced(line, "#include", "#include "));
    std::error_code absent;
    if (words.size() > 1 && words[0] == "#include" && sources.files.size() == 1 &&
        fs::path(words[1]).is_relative() &&
        fs::is_regular_file(source.parent_path() / words[1], absent)) {
      return fmt::format("\nTo compile it with {}, pass the folder that holds both.",
                         printable_line(words[1]));
    }
  }
  return "";
}

/// A program with a folder of its own, which is still empty.
std::pair<Program, std::shared_ptr<const TemporaryFolder>> blank_program(const fs::path& source,
                                                                         const Sources& sources) {
  const Language& language = *sources.language;
  const auto folder = std::make_shared<const TemporaryFolder>();
  Program program{
      .source = source,
      .language = language.name,
      .allowance = language.allowance,
      .command = {.environment = language.environment},
      .policy = {.readable = {folder->path()}, .may_start_processes = language.processes},
      .files = folder,
      .folder = folder->path(),
      .sources = std::make_shared<const Sources>(sources)};
  return {std::move(program), folder};
}

}  // namespace

struct Toolchain::State {
  explicit State(Sandbox chosen) : sandbox(chosen) {}

  Build build_file(const fs::path& file, const BuildOptions& options);
  Build build_folder(const fs::path& folder, const BuildOptions& options);
  Build build_binary(const fs::path& file, std::string_view head);
  Build build_sources(const fs::path& source, Sources sources, bool sanitize = false);
  Build build_recipe(const fs::path& source, const Recipe& recipe, PrecompiledFiles* speedups);
  Build build_text(const std::string& name, std::string_view text, const Language& language);
  LanguageStatus probe(const Language& language);

  Tool tool_for(const Language& language, const Words& command);
  Recipe plan(Sources sources, bool sanitize);
  Compilation compile_cached(const Recipe& recipe, const fs::path& folder,
                             PrecompiledFiles* speedups);
  void check_compiler(const Recipe& failed);
  void set_command(Program& program);

  const Sandbox sandbox;
  const Config config = load_config();
  /// For a package's program that has its own `build` or `run` script.
  const Language scripted{
      .name = "script", .dialect = &other_dialect(), .run = {"{folder}/run"}, .processes = true};
  Cache cache{user_folder("XDG_CACHE_HOME", ".cache"), config.cache_size};
  PrecompiledFiles precompiled{cache};

  std::recursive_mutex mutex;
  std::map<std::string, std::variant<Tool, JudgeError>> tools;  ///< By language and command.
  std::set<std::string> sound_compilers;  ///< By the fingerprint of the example.
};

Tool Toolchain::State::tool_for(const Language& language, const Words& command) {
  const std::lock_guard lock(mutex);
  const std::string& name = command.front();
  const std::string key = language.name + " " + name;
  if (!tools.contains(key)) {
    try {
      std::optional<fs::path> beside;
      if (!language.compile.empty() && language.compile.front().front() != name) {
        beside = tool_for(language, language.compile.front()).path.parent_path();
      }
      tools.emplace(key, find_tool(sandbox, language, name, beside));
    } catch (const JudgeError& missing) {
      tools.emplace(key, missing);
    }
  }
  if (const auto* missing = std::get_if<JudgeError>(&tools.at(key))) throw JudgeError(*missing);
  return std::get<Tool>(tools.at(key));
}

Compilation Toolchain::State::compile_cached(const Recipe& recipe, const fs::path& folder,
                                             PrecompiledFiles* speedups) {
  if (recipe.attempts.empty()) return {.succeeded = true};
  // An unconfined compiler may have read files that a confined one may not.
  const std::string key =
      fingerprint_of(recipe) + (sandbox.level() == SandboxLevel::none ? ".unconfined" : "");
  if (restore_products(cache, key, folder)) return {.succeeded = true};
  Compilation made = compile(sandbox, recipe, folder, speedups);
  if (made.succeeded) store_products(cache, key, made.products, folder);
  return made;
}

/// A compiler that rejects everything, for want of a library perhaps, is not the program's fault.
void Toolchain::State::check_compiler(const Recipe& failed) {
  const Language& language = *failed.sources.language;
  if (language.example.empty()) return;
  Recipe recipe = failed;
  recipe.sources = sources_from_text("example", language.example, language);
  const std::string key = fingerprint_of(recipe);
  if (const std::lock_guard lock(mutex); sound_compilers.contains(key)) return;

  const Compilation example = compile(sandbox, recipe, TemporaryFolder().path(), nullptr);
  if (!example.succeeded) {
    ask_to_install(language,
                   fmt::format("{} fails even on a trivial program:\n{}\nPart of it may be missing",
                               recipe.tool.path.string(), printable(example.complaint, 1000)));
  }
  const std::lock_guard lock(mutex);
  sound_compilers.insert(key);
}

void Toolchain::State::set_command(Program& program) {
  const Sources& sources = *program.sources;
  const Language& language = *sources.language;
  Digest digest;
  digest.add(program.fingerprint).add(sources.main_file()).add(sources.main_class);
  program.entry = sources.main_class.empty() ? (program.folder / sources.main_file()).string()
                                             : sources.main_class;
  for (const std::string& word : language.run) {
    digest.add(word);
    program.command.words.push_back(
        replaced(replaced(word, "{main}", program.entry), "{folder}", program.folder.string()));
  }
  if (!names_a_tool(language.run)) {
    program.entry = program.command.words.front();
  } else {
    const Tool runtime = tool_for(language, language.run);
    digest.add(runtime.identity);
    program.command.words.front() = runtime.path;
    program.policy.readable.insert(program.policy.readable.end(), runtime.readable.begin(),
                                   runtime.readable.end());
  }
  program.fingerprint = digest.hex();
}

Build Toolchain::State::build_recipe(const fs::path& source, const Recipe& recipe,
                                     PrecompiledFiles* speedups) {
  const Sources& sources = recipe.sources;
  const Language& language = *sources.language;
  auto [program, folder] = blank_program(source, sources);
  program.fingerprint = fingerprint_of(recipe);
  program.sanitized = recipe.sanitized;
  program.has_fork_server = language.dialect->links_fork_server;
  if (recipe.sanitized) program.command.environment = sanitizer_environment();
  set_command(program);

  const Compilation made = compile_cached(recipe, program.folder, speedups);
  if (!made.succeeded) {
    check_compiler(recipe);
    return CompileError{language.name, first_errors(program, made.complaint) +
                                           hint_about_neighbours(source, sources) +
                                           (sources.choice.empty() ? "" : "\n" + sources.choice)};
  }
  if (language.dialect->host == Host::jvm && sources.main_class.empty()) {
    return CompileError{language.name, "No class has a `public static void main(String[] args)`."};
  }
  place_sources(sources.files, program.folder);
  open_to_sandbox(*folder);
  if (::access(program.command.words.front().c_str(), F_OK) != 0) {
    return CompileError{language.name,
                        fmt::format("The build made no `{}`.",
                                    with_original_names(program, program.command.words.front()))};
  }
  return program;
}

Recipe Toolchain::State::plan(Sources sources, bool sanitize) {
  const Language& language = *sources.language;
  Tool tool = language.compile.empty() ? Tool{} : tool_for(language, language.compile.front());
  return recipe_for(std::move(sources), std::move(tool), sanitize);
}

Build Toolchain::State::build_sources(const fs::path& source, Sources sources, bool sanitize) {
  return build_recipe(source, plan(std::move(sources), sanitize), &precompiled);
}

/// Built once and then cached, so it is no reason to precompile anything.
Build Toolchain::State::build_text(const std::string& name, std::string_view text,
                                   const Language& language) {
  return build_recipe(name, plan(sources_from_text(name, text, language), false), nullptr);
}

Build Toolchain::State::build_binary(const fs::path& file, std::string_view head) {
  check_executable(file, head);
  const std::string name = "submission";
  auto [program, folder] = blank_program(
      file, {.language = &config.named("binary"), .files = {{.name = {name, file.filename()}}}});
  // A copy cannot change under us, and shows the program nothing of the folder that it came from.
  const fs::path copy = program.folder / name;
  write_file(copy, Content::of_file(file));
  fs::permissions(copy, fs::perms::owner_all);
  open_to_sandbox(*folder);
  program.fingerprint = Digest().add(Content::of_file(copy)).hex();
  set_command(program);
  check_libraries(sandbox, program, head);
  return program;
}

Build Toolchain::State::build_file(const fs::path& file, const BuildOptions& options) {
  const std::string head = Content::of_file(file).head(file_head_size);
  const Language& language = language_of_file(file, head, config, options);
  if (language.name == "binary") return build_binary(file, head);
  if (language.name == "script") {
    if (!options.from_package) check_run_bit(file);
    check_interpreter(file, head);
  }
  return build_sources(file, read_source_file(file, language, options));
}

Build Toolchain::State::build_folder(const fs::path& folder, const BuildOptions& options) {
  if (!options.from_package) {
    if (const auto file = lone_program_in(folder, config)) return build_file(*file, options);
  }
  const bool has_build = fs::is_regular_file(folder / "build");
  if (!options.from_package || !(has_build || fs::is_regular_file(folder / "run"))) {
    return build_sources(folder, read_source_folder(folder, config, options));
  }
  Recipe recipe{.sources = {.language = &scripted, .files = read_scripted_folder(folder)},
                .tool = {.path = "/bin/sh"}};
  if (has_build) recipe.attempts = {{"-c", "./build"}};
  return build_recipe(folder, recipe, nullptr);
}

LanguageStatus Toolchain::State::probe(const Language& language) {
  LanguageStatus status{.name = language.name, .works = true, .detail = "needs no tool"};
  const Words& command = first_command(language);
  if (!names_a_tool(command)) return status;
  try {
    const Tool tool = tool_for(language, command);
    const std::string version = version_of(sandbox, language, tool).value_or("");
    status.detail = printable_line(tool.path.string()) + (version.empty() ? "" : ": " + version);
    if (language.example.empty()) return status;

    const Build build = build_text("example", language.example, language);
    if (const auto* error = std::get_if<CompileError>(&build)) throw JudgeError(error->message);
    const auto& program = std::get<Program>(build);
    const Limits limits = with_allowance({}, program.allowance);
    const Run run = sandbox.open(program.policy)->run(command_for(program, limits), {}, limits);
    if (!run.output.head(file_head_size).starts_with("ok")) {
      throw JudgeError(fmt::format("a trivial program {} and did not print ok. {}",
                                   describe_ending(run, limits), printable_line(run.errors)));
    }
  } catch (const JudgeError& error) {
    return {.name = language.name, .works = false, .detail = error.what()};
  }
  return status;
}

Toolchain::Toolchain(Sandbox sandbox) : state_(std::make_shared<State>(sandbox)) {}

Build Toolchain::build(const fs::path& submission, const BuildOptions& options) const {
  try {
    check_present(submission);
    return fs::is_directory(submission) ? state_->build_folder(submission, options)
                                        : state_->build_file(submission, options);
  } catch (const fs::filesystem_error& error) {
    const std::string where = error.path1();
    if (!where.empty() && !where.starts_with(submission.string())) {
      throw JudgeError(printable(error.what()));
    }
    refuse_submission(submission, "cannot be read: " + error.code().message());
  }
}

Build Toolchain::build_text(const std::string& name, std::string_view text,
                            const std::string& language) const {
  return state_->build_text(name, text, state_->config.named(language));
}

Build Toolchain::with_sanitizers(const Program& program) const {
  if (program.sanitized || !program.has_sanitizers()) return program;
  return state_->build_sources(program.source, *program.sources, true);
}

bool Toolchain::recognises(const fs::path& file) const {
  return is_program_file(file, state_->config);
}

std::vector<LanguageStatus> Toolchain::probe_languages() const {
  std::vector<LanguageStatus> statuses;
  for (const Language& language : state_->config.languages) {
    statuses.push_back(state_->probe(language));
  }
  return statuses;
}

std::string Toolchain::fingerprint() const {
  Digest digest;
  digest.add(state_->config.fingerprint);
  for (const Language& language : state_->config.languages) {
    try {
      const Words& command = first_command(language);
      if (names_a_tool(command)) digest.add(state_->tool_for(language, command).identity);
    } catch (const JudgeError&) {
      digest.add("missing");
    }
  }
  return digest.hex();
}

const Sandbox& Toolchain::sandbox() const { return state_->sandbox; }

}  // namespace gauntlet
