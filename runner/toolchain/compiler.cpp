#include "runner/toolchain/compiler.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/process/digest.hpp"
#include "runner/process/errors.hpp"
#include "runner/sandbox/fork_server.hpp"
#include "runner/toolchain/products.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

/// Generous, since no submission has a part in precompiling.
constexpr Limits precompiling_limits = {
    .time = std::chrono::seconds(120), .memory = mebibytes(2048), .files = mebibytes(512)};

Run run_tool(const Sandbox& sandbox, const Recipe& recipe, Words arguments, Policy policy,
             const Limits& limits, Words environment = {}) {
  arguments.insert(arguments.begin(), recipe.tool.path);
  if (recipe.tells_every_error) {
    // Only an excerpt of standard error is kept.
    arguments.insert(arguments.begin(), {"/bin/sh", "-c", R"(exec "$0" "$@" 2>&1)"});
  }
  policy.readable.insert(policy.readable.end(), recipe.tool.readable.begin(),
                         recipe.tool.readable.end());
  policy.may_start_processes = true;
  for (std::string& setting : tool_environment(*recipe.sources.language, recipe.tool)) {
    environment.push_back(std::move(setting));
  }
  return sandbox.open(policy)->run({arguments, environment}, {}, limits);
}

/// A file's name as an argument that cannot pass for an option.
std::string as_argument(const std::string& name) {
  return name.starts_with('-') || name.starts_with('@') ? "./" + name : name;
}

void drop_flags(Words& arguments, const Words& flags) {
  for (const std::string_view flag : flags) {
    std::erase_if(arguments, [&](const std::string& word) {
      return flag.ends_with('*') ? word.starts_with(flag.substr(0, flag.size() - 1)) : word == flag;
    });
  }
}

/// A memory fault ends the program, and undefined behaviour does not. Frames leave out function
/// names, which with templates would crowd the report out of the excerpt of standard error.
void add_sanitizers(Recipe& recipe) {
  const std::vector<Words> plain = std::exchange(recipe.attempts, {});
  for (const Words& flags : recipe.sources.language->sanitize) {
    for (Words arguments : plain) {
      // A sanitizer's runtime is a shared library, and its reports need the symbols.
      drop_flags(arguments, {"-static", "-s", "-O*"});
      arguments.insert(arguments.begin(), flags.begin(), flags.end());
      recipe.attempts.push_back(std::move(arguments));
    }
  }
  const std::string frames = "stack_trace_format='    #%n %S'";
  recipe.environment.push_back(
      "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:"
      "malloc_context_size=4:allocator_may_return_null=1:alloc_dealloc_mismatch=0:"
      "new_delete_type_mismatch=0:" +
      frames);
  recipe.environment.push_back("UBSAN_OPTIONS=print_stacktrace=1:" + frames);
  recipe.sanitized = true;
}

struct Attempt {
  Compilation compilation;
  bool broke_limit = false;
};

/// A compiler that runs out of disk fails in many ways, and none is the program's fault.
void check_room(const fs::path& workspace) {
  constexpr Bytes needed = mebibytes(32);
  if (fs::space(workspace).available >= needed.count) return;
  throw JudgeError(fmt::format(
      "the compiler failed with less than {} free in {}. Make room there, or set TMPDIR.",
      describe(needed), printable_line(workspace.parent_path().string())));
}

/// `words` go before the arguments, and may use the folder `precompiled`.
Attempt attempt(const Sandbox& sandbox, const Recipe& recipe, const Words& arguments, Words words,
                const TemporaryFolder* precompiled, const fs::path& folder) {
  std::optional<TemporaryFolder> scratch;
  const fs::path workspace = recipe.in_place ? folder : scratch.emplace().path();
  Sources placed = recipe.sources;
  if (placed.language->dialect->links_fork_server) {
    placed.files.push_back(
        {.name = {.copy = "gauntlet-fork-server.o"}, .text = std::string(fork_server_object())});
    words.push_back(placed.files.back().name.copy);
  }
  for (const std::string& word : with_sources(arguments, recipe.sources, recipe.libraries)) {
    words.push_back(word);
  }
  place_sources(placed, workspace);
  Policy policy{
      .readable = recipe.libraries.folders, .workspace = workspace, .may_link = recipe.in_place};
  if (precompiled != nullptr) policy.readable.push_back(precompiled->path());

  const Limits& limits = recipe.limits;
  const Run run = run_tool(sandbox, recipe, words, policy, limits, recipe.libraries.environment);
  if (ended_well(run)) {
    return {{.succeeded = true,
             .products = recipe.in_place ? movable_products(folder)
                                         : collect_products(workspace, placed, folder)}};
  }
  check_room(workspace);
  std::string said =
      replaced(run.errors + run.output.head(limits.output.count), workspace.string() + "/", "");
  if (precompiled != nullptr) said = replaced(said, precompiled->path().string() + "/", "");
  if (run.ending != Ending::exited || said.empty()) {
    said.insert(0, fmt::format("The compiler {}.\n", describe_ending(run, limits)));
  }
  return {{.complaint = said}, run.ending != Ending::exited && run.ending != Ending::signalled};
}

Attempt quick_attempt(const Sandbox& sandbox, const Recipe& recipe, const Words& arguments,
                      PrecompiledFiles* precompiled, const fs::path& folder) {
  const Language& language = *recipe.sources.language;
  if (precompiled == nullptr || language.dialect->speedup == nullptr) {
    return attempt(sandbox, recipe, arguments, {}, nullptr, folder);
  }
  auto [words, file] = language.dialect->speedup(recipe.sources, recipe.tool.path, arguments);
  if (!file) return attempt(sandbox, recipe, arguments, words, nullptr, folder);

  const Words making = with_sources(file->making, {.files = file->sources});
  Digest digest;
  for (const std::string& word : making) digest.add(word);
  const std::string key = digest.add(recipe.tool.identity).hex();
  const auto home = precompiled->obtain(key, *file, [&](const fs::path& workspace) {
    return ended_well(
        run_tool(sandbox, recipe, making, {.workspace = workspace}, precompiling_limits));
  });
  if (!home) return attempt(sandbox, recipe, arguments, words, nullptr, folder);

  for (const std::string& word : file->using_it) {
    words.push_back(replaced(word, "{folder}", home->path().string()));
  }
  Attempt quick = attempt(sandbox, recipe, arguments, words, home.get(), folder);
  file->signs_of_damage.emplace_back("The compiler was killed");
  const auto was_said = [&](const std::string& sign) {
    return mentions(quick.compilation.complaint, sign);
  };
  if (std::ranges::none_of(file->signs_of_damage, was_said)) return quick;
  Attempt plain = attempt(sandbox, recipe, arguments, {}, nullptr, folder);
  if (plain.compilation.succeeded) precompiled->discard(key);
  return plain;
}

}  // namespace

Words with_sources(const Words& arguments, const Sources& sources, const Libraries& libraries) {
  Words filled;
  for (const std::string& word : arguments) {
    if (word != "{sources}") {
      const std::string named = replaced(word, "{main}", as_argument(sources.main_file()));
      filled.push_back(
          replaced(replaced(named, "{folder}", "."), "{libraries}", libraries.as_search_path()));
      continue;
    }
    for (const SourceFile& file : sources.files) {
      if (file.compiled) filled.push_back(as_argument(file.name.copy));
    }
  }
  return filled;
}

Recipe varied(Recipe recipe, const Variant& variant) {
  Sources& sources = recipe.sources;
  for (SourceFile& file : sources.files) {
    if (variant.texts.contains(file.name.copy)) file.text = variant.texts.at(file.name.copy);
  }
  sources.files.insert(sources.files.end(), variant.extra_files.begin(), variant.extra_files.end());
  if (variant.sanitize && !recipe.sanitized && !sources.language->sanitize.empty()) {
    add_sanitizers(recipe);
  }
  const Words quick = variant.quick ? sources.language->dialect->quick_flags : Words{};
  for (Words& arguments : recipe.attempts) {
    drop_flags(arguments, variant.drop_flags);
    arguments.insert(arguments.end(), quick.begin(), quick.end());
    arguments.insert(arguments.end(), variant.flags.begin(), variant.flags.end());
  }
  recipe.environment.insert(recipe.environment.begin(), variant.environment.begin(),
                            variant.environment.end());
  recipe.cached = variant.cached;
  recipe.tells_every_error = variant.quick;
  return recipe;
}

std::string fingerprint_of(const Recipe& recipe) {
  Digest digest;
  digest.add(recipe.tool.identity)
      .add(recipe.sources.language->dialect->links_fork_server ? fork_server_object() : "");
  for (const Words& arguments : recipe.attempts) {
    digest.add("attempt");
    for (const std::string& word : with_sources(arguments, recipe.sources)) digest.add(word);
  }
  for (const std::string& setting : recipe.sources.language->environment) digest.add(setting);
  for (const SourceFile& file : recipe.sources.files) digest.add(file.name.copy).add(file.text);
  for (const auto& [name, content] : recipe.sources.data) digest.add(name).add(content);
  return digest.add(recipe.sources.executable).add(recipe.libraries.identity).hex();
}

Compilation compile(const Sandbox& sandbox, const Recipe& recipe, const fs::path& folder,
                    PrecompiledFiles* precompiled) {
  std::optional<Compilation> first_failure;
  for (std::size_t at = 0; at < recipe.attempts.size(); ++at) {
    Attempt made = quick_attempt(sandbox, recipe, recipe.attempts[at], precompiled, folder);
    made.compilation.attempt = at;
    if (made.compilation.succeeded) return std::move(made.compilation);
    if (!first_failure) first_failure = std::move(made.compilation);
    if (made.broke_limit) break;
  }
  return first_failure.value_or(Compilation{.succeeded = true});
}

}  // namespace gauntlet
