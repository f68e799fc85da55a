#include "runner/toolchain/builder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "runner/process/digest.hpp"
#include "runner/toolchain/products.hpp"
#include "runner/toolchain/starts.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

/// The start and the end of what the compiler said.
std::string shortened_complaint(std::string_view complaint) {
  constexpr std::ptrdiff_t first = 25;
  constexpr std::ptrdiff_t last = 5;
  constexpr std::size_t widest = 400;
  const std::vector<std::string_view> lines = lines_of(complaint);
  const std::ptrdiff_t left_out = std::ssize(lines) - first - last;
  Words kept;
  for (std::ptrdiff_t at = 0; at < std::ssize(lines); ++at) {
    if (at == first && left_out > 1) {
      kept.push_back(fmt::format("... {} lines left out", left_out));
      at += left_out;
    }
    kept.push_back(printable(lines[at], widest));
  }
  return fmt::to_string(fmt::join(kept, "\n"));
}

/// One of a class is compiled without the files beside it, which may be other people's.
std::string hint_about_neighbours(const fs::path& source, const Sources& sources,
                                  std::string_view complaint) {
  if (sources.files.size() > 1) return "";
  for (const fs::path name :
       unit_of("", sources.files.front().text, *sources.language).outline.uses) {
    std::error_code absent;
    if (name.is_relative() && mentions(complaint, name.string()) &&
        fs::is_regular_file(source.parent_path() / name, absent)) {
      return fmt::format("\nTo compile it with {}, pass the folder that holds both.",
                         printable_line(name.string()));
    }
  }
  return "";
}

/// As the user would have seen it from their own files.
CompileError compile_error(const Program& program, const Recipe& recipe, std::string_view said) {
  const std::string complaint = with_original_names(program, said);
  std::string message = shortened_complaint(complaint) +
                        hint_about_neighbours(program.source, recipe.sources, complaint);
  if (const auto advise = program.dialect().advise) message.insert(0, advise(recipe.sources, said));
  for (const std::string& note : recipe.sources.notes) message += "\n" + note;
  return {program.language, message, std::string(said)};
}

template <typename List>
void append_all(List& list, const List& more) {
  list.insert(list.end(), more.begin(), more.end());
}

}  // namespace

Tool Builder::tool_for(const Language& language, const Words& command) {
  const std::lock_guard lock(mutex_);
  const std::string& name = command.front();
  const std::string key = language.name + " " + name;
  if (!tools_.contains(key)) {
    try {
      std::optional<fs::path> beside;
      if (!language.compile.empty() && language.compile.front().front() != name) {
        beside = tool_for(language, language.compile.front()).path.parent_path();
      }
      tools_.emplace(key, find_tool(sandbox, language, name, beside));
    } catch (const JudgeError& missing) {
      tools_.emplace(key, missing);
    }
  }
  if (const auto* missing = std::get_if<JudgeError>(&tools_.at(key))) throw JudgeError(*missing);
  return std::get<Tool>(tools_.at(key));
}

Recipe Builder::plan(Sources sources) {
  const Language& language = *sources.language;
  Recipe recipe{.sources = std::move(sources)};
  recipe.limits.time = language.compile_time;
  for (const Words& command : language.compile) {
    recipe.attempts.emplace_back(command.begin() + 1, command.end());
  }
  if (!language.compile.empty()) recipe.tool = tool_for(language, language.compile.front());
  return recipe;
}

Compilation Builder::compile_cached(const Recipe& recipe, const fs::path& folder) {
  if (recipe.attempts.empty()) return {.succeeded = true};
  // An unconfined compiler may have read files that a confined one may not.
  const std::string key =
      fingerprint_of(recipe) + (sandbox.level() == SandboxLevel::none ? ".unconfined." : ".");
  for (std::size_t attempt = 0; attempt < recipe.attempts.size(); ++attempt) {
    if (restore_products(cache, key + std::to_string(attempt), folder)) {
      return {.succeeded = true, .attempt = attempt};
    }
  }
  Compilation made = compile(sandbox, recipe, folder, recipe.precompiles ? &precompiled_ : nullptr);
  if (made.products && recipe.cached) {
    store_products(cache, key + std::to_string(made.attempt), *made.products, folder);
  }
  return made;
}

/// A compiler that rejects everything, for want of a library perhaps, is not the program's fault.
void Builder::check_compiler(const Recipe& failed) {
  const Language& language = *failed.sources.language;
  if (language.example.empty()) return;
  Recipe recipe = failed.sanitized ? failed : plan({.language = &language});
  recipe.sources = sources_from_text("example", language.example, language);
  recipe.precompiles = false;
  const std::string key = fingerprint_of(recipe);
  if (const std::lock_guard lock(mutex_); sound_compilers_.contains(key)) return;

  const Compilation example = compile(sandbox, recipe, TemporaryFolder().path(), nullptr);
  if (!example.succeeded) {
    ask_to_install(language,
                   fmt::format("{} fails even on a trivial program:\n{}\nPart of it may be missing",
                               recipe.tool.path.string(), printable(example.complaint, 1000)));
  }
  const std::lock_guard lock(mutex_);
  sound_compilers_.insert(key);
}

void Builder::set_command(const Recipe& recipe, Program& program) {
  const Sources& sources = recipe.sources;
  const Language& language = *sources.language;
  auto& [words, environment] = program.command;
  words = language.run;
  words.insert(words.begin() + 1, recipe.runtime_options.begin(), recipe.runtime_options.end());
  environment = recipe.environment;
  if (!recipe.sanitized) append_all(environment, language.environment);

  Digest digest;
  digest.add(fingerprint_of(recipe)).add(sources.main_class);
  for (const std::string& word : words) digest.add(word);
  for (const std::string& setting : environment) digest.add(setting);
  program.entry = sources.main_class.empty() ? (program.folder / sources.main_file()).string()
                                             : sources.main_class;
  for (std::string& word : words) {
    word = replaced(replaced(word, "{main}", program.entry), "{folder}", program.folder.string());
    word = replaced(word, "{libraries}", recipe.libraries.as_search_path());
    word = replaced(word, "{installation}", recipe.tool.path.parent_path().parent_path().string());
  }
  if (!names_a_tool(language.run)) {
    program.entry = words.front();
  } else {
    const Tool runtime = tool_for(language, language.run);
    digest.add(runtime.identity);
    words.front() = runtime.path;
    if (const auto options_for = language.dialect->runtime_options) {
      const Words options = options_for(runtime.path);
      words.insert(words.begin() + 1, options.begin(), options.end());
    }
    append_all(environment, recipe.libraries.environment);
    for (const auto& paths : {runtime.readable, recipe.tool.readable, recipe.libraries.folders}) {
      append_all(program.policy.readable, paths);
    }
  }
  program.fingerprint = digest.hex();
}

Build Builder::build(const fs::path& source, Recipe recipe) {
  const Language& language = *recipe.sources.language;
  const auto folder = std::make_shared<const TemporaryFolder>();
  // The sources point into the table of languages, which must last as long as they do.
  const auto kept = std::make_shared<const std::pair<std::shared_ptr<Builder>, Sources>>(
      shared_from_this(), recipe.sources);
  Program program{
      .source = source,
      .language = language.name,
      .allowance = language.allowance,
      .policy = {.readable = {folder->path()}, .may_start_processes = language.processes},
      .files = folder,
      .folder = folder->path(),
      .sources = {kept, &kept->second},
      .sanitized = recipe.sanitized,
      .has_fork_server = language.dialect->links_fork_server};
  set_command(recipe, program);

  const Compilation made = compile_cached(recipe, program.folder);
  if (!made.succeeded) {
    if (!recipe.tells_every_error) check_compiler(recipe);
    return compile_error(program, recipe, made.complaint);
  }
  if (!recipe.sources.obstacle.empty()) return CompileError{language.name, recipe.sources.obstacle};
  // What a script built in place is as the script left it, links and all.
  if (!recipe.in_place || !has_links(program.folder)) {
    place_sources(recipe.sources, program.folder);
  }
  open_to_sandbox(*folder);
  if (const auto& nearby = recipe.libraries.nearby) {
    std::error_code taken;
    fs::create_directory_symlink(*nearby, program.folder / nearby->filename(), taken);
    program.policy.readable.push_back(*nearby);
  }
  if (recipe.in_place || !recipe.sources.data.empty()) program.policy.seed = program.folder;
  if (::access(program.command.words.front().c_str(), F_OK) != 0) {
    return CompileError{language.name,
                        fmt::format("The build made no `{}`.",
                                    with_original_names(program, program.command.words.front()))};
  }
  if (!recipe.attempts.empty()) recipe.attempts = {recipe.attempts[made.attempt]};
  program.recipe = std::make_shared<const Recipe>(std::move(recipe));
  return program;
}

}  // namespace gauntlet
