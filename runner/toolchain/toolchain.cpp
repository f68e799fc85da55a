#include "runner/toolchain/toolchain.hpp"

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/process/digest.hpp"
#include "runner/toolchain/builder.hpp"
#include "runner/toolchain/executable.hpp"
#include "runner/toolchain/recognise.hpp"
#include "runner/toolchain/starts.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

const Words& first_command(const Language& language) {
  return language.compile.empty() ? language.run : language.compile.front();
}

Build build_within_limits(Builder& builder, const fs::path& source, Recipe recipe,
                          const BuildOptions& options) {
  recipe.limits.time = options.compile_time.value_or(recipe.limits.time);
  recipe.limits.memory = options.compile_memory.value_or(recipe.limits.memory);
  return builder.build(source, std::move(recipe));
}

Build build_sources(Builder& builder, const fs::path& source, Sources sources,
                    const BuildOptions& options) {
  const Language& language = *sources.language;
  if (language.dialect != &other_dialect() && is_function_only(sources)) {
    return CompileError{language.name,
                        "This only defines a `solution` for a site to call, as on Programmers and "
                        "LeetCode, which gauntlet cannot judge. Add a main part that reads the "
                        "input and prints the result."};
  }
  Recipe recipe = builder.plan(std::move(sources));
  recipe.libraries = libraries_for(source, options, language);
  if (const auto option = language.dialect->assertion_option;
      options.assertions && !option.empty()) {
    recipe.runtime_options.emplace_back(option);
  }
  return build_within_limits(builder, source, std::move(recipe), options);
}

/// A copy cannot change under us, and shows the program nothing of the folder that it came from.
Build build_binary(Builder& builder, const fs::path& file, std::string_view head,
                   const BuildOptions& options) {
  check_executable(file, head);
  Sources sources{&builder.config.named("binary"), {{.name = {"submission", file.filename()}}}};
  for (const auto& [name, path] : options.data_files) sources.data[name] = Content::of_file(path);
  sources.executable = Content::of_file(file);
  Build build = builder.build(file, {std::move(sources)});
  check_libraries(builder.sandbox, std::get<Program>(build), head);
  return build;
}

Build build_file(Builder& builder, const fs::path& file, const BuildOptions& options) {
  const std::string head = Content::of_file(file).head(file_head_size);
  const Language& language = language_of_file(file, head, builder.config, options);
  if (language.name == "binary") return build_binary(builder, file, head, options);
  if (language.name == "script") {
    if (!options.from_package) check_run_bit(file);
    check_interpreter(file, head);
  }
  return build_sources(builder, file, read_source_file(file, language, options), options);
}

Build build_folder(Builder& builder, const fs::path& folder, const BuildOptions& options) {
  if (!options.from_package) {
    const auto file = lone_program_in(folder, builder.config);
    if (file) return build_file(builder, *file, options);
  }
  const bool has_build = fs::is_regular_file(folder / "build");
  if (!options.from_package || !(has_build || fs::is_regular_file(folder / "run"))) {
    return build_sources(builder, folder, read_source_folder(folder, builder.config, options),
                         options);
  }
  static const Language scripted{
      .name = "script", .dialect = &other_dialect(), .run = {"{folder}/run"}, .processes = true};
  Recipe recipe{.sources = {&scripted, read_scripted_folder(folder)},
                .tool = {.path = "/bin/sh"},
                .in_place = true};
  if (has_build) recipe.attempts = {{"-c", "./build"}};
  return build_within_limits(builder, folder, std::move(recipe), options);
}

}  // namespace

Toolchain::Toolchain(Sandbox sandbox, Notes notes)
    : builder_(std::make_shared<Builder>(std::move(sandbox))), notes_(std::move(notes)) {}

void Toolchain::note(const Program& program, std::string_view clause) const {
  notes_(fmt::format("{} {}.", printable_line(program.source.filename().string()), clause));
}

Build Toolchain::build(const fs::path& submission, const BuildOptions& options) const {
  try {
    check_present(submission);
    return fs::is_directory(submission) ? build_folder(*builder_, submission, options)
                                        : build_file(*builder_, submission, options);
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
  const Config& config = builder_->config;
  const Language* own = &config.named(language);
  const Language* other =
      has_extension(name, own->extensions) ? nullptr : config.by_extension(name);
  Recipe recipe;
  try {
    recipe = builder_->plan(sources_from_text(name, text, other != nullptr ? *other : *own));
  } catch (const JudgeError& missing) {
    if (other == nullptr) throw;
    return CompileError{other->name, missing.what()};
  }
  recipe.precompiles = false;  // It is built once, and then cached.
  return builder_->build(name, std::move(recipe));
}

Build Toolchain::rebuild(const Program& program, const Variant& variant) const {
  return builder_->build(program.source, varied(*program.recipe, variant));
}

Build Toolchain::with_sanitizers(const Program& program) const {
  if (program.sanitized || !program.has_sanitizers()) return program;
  return rebuild(program, {.sanitize = true});
}

bool Toolchain::recognises(const fs::path& file) const {
  return is_program_file(file, builder_->config);
}

LanguageStatus Toolchain::probe(const Language& language) const {
  LanguageStatus status{.name = language.name, .works = true, .detail = "needs no tool"};
  const Words& command = first_command(language);
  if (!names_a_tool(command)) return status;
  try {
    const Tool tool = builder_->tool_for(language, command);
    const std::string key = Digest().add("version").add(tool.identity).hex();
    std::optional<std::string> version = cache().get(key);
    if (!version) version = version_of(sandbox(), language, tool);
    if (version) cache().put(key, *version);
    status.detail = printable_line(tool.path.string());
    if (version && !version->empty()) status.detail += ": " + *version;
    if (language.example.empty()) return status;

    const Build build = build_text("example", language.example, language.name);
    if (const auto* error = std::get_if<CompileError>(&build)) throw JudgeError(error->message);
    const auto& program = std::get<Program>(build);
    const Limits limits = with_allowance({}, program.allowance);
    const Run run = sandbox().open(program.policy)->run(command_for(program, limits), {}, limits);
    if (!run.output.head(file_head_size).starts_with("ok")) {
      throw JudgeError(fmt::format("a trivial program {} and did not print ok. {}",
                                   describe_ending(run, limits), printable_line(run.errors)));
    }
  } catch (const JudgeError& error) {
    return {.name = language.name, .works = false, .detail = error.what()};
  }
  return status;
}

std::vector<LanguageStatus> Toolchain::probe_languages() const {
  std::vector<LanguageStatus> statuses;
  for (const Language& language : builder_->config.languages) statuses.push_back(probe(language));
  return statuses;
}

std::string Toolchain::fingerprint() const {
  Digest digest;
  digest.add(builder_->config.fingerprint);
  for (const Language& language : builder_->config.languages) {
    try {
      const Words& command = first_command(language);
      if (names_a_tool(command)) digest.add(builder_->tool_for(language, command).identity);
    } catch (const JudgeError&) {
      digest.add("missing");
    }
  }
  return digest.hex();
}

const Sandbox& Toolchain::sandbox() const { return builder_->sandbox; }

Cache& Toolchain::cache() const { return builder_->cache; }

}  // namespace gauntlet
