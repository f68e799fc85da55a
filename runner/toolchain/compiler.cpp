#include "runner/toolchain/compiler.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/process/digest.hpp"
#include "runner/process/errors.hpp"
#include "runner/sandbox/fork_server.hpp"
#include "runner/toolchain/products.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

Limits compiler_limits(const Language& language) {
  return {.time = language.compile_time,
          .memory = mebibytes(2048),
          .output = mebibytes(1),
          .files = mebibytes(256)};
}

/// Generous, since no submission has a part in precompiling.
constexpr Limits precompiling_limits = {
    .time = std::chrono::seconds(120), .memory = mebibytes(2048), .files = mebibytes(512)};

Run run_tool(const Sandbox& sandbox, const Recipe& recipe, Words arguments, Policy policy,
             const Limits& limits) {
  arguments.insert(arguments.begin(), recipe.tool.path);
  policy.readable.insert(policy.readable.end(), recipe.tool.readable.begin(),
                         recipe.tool.readable.end());
  policy.may_start_processes = true;
  return sandbox.open(policy)->run({arguments, recipe.sources.language->environment}, {}, limits);
}

/// A file's name as an argument that cannot pass for an option.
std::string as_argument(const std::string& name) {
  return name.starts_with('-') || name.starts_with('@') ? "./" + name : name;
}

/// A sanitizer's runtime is a shared library, and its reports need the symbols.
Words with_sanitizer(Words arguments, const Words& flags) {
  std::erase_if(arguments, [](const std::string& word) {
    return word == "-static" || word == "-s" || word.starts_with("-O");
  });
  arguments.insert(arguments.begin(), flags.begin(), flags.end());
  return arguments;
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
  const TemporaryFolder workspace;
  std::vector<SourceFile> files = recipe.sources.files;
  if (recipe.sources.language->dialect->links_fork_server) {
    files.push_back(
        {.name = {.copy = "gauntlet-fork-server.o"}, .text = std::string(fork_server_object())});
    words.push_back(files.back().name.copy);
  }
  for (const std::string& word : with_sources(arguments, recipe.sources)) words.push_back(word);
  place_sources(files, workspace.path());
  Policy policy{.workspace = workspace.path()};
  if (precompiled != nullptr) policy.readable.push_back(precompiled->path());

  const Limits limits = compiler_limits(*recipe.sources.language);
  const Run run = run_tool(sandbox, recipe, words, policy, limits);
  if (ended_well(run)) {
    return {{.succeeded = true, .products = collect_products(workspace.path(), files, folder)}};
  }
  check_room(workspace.path());
  std::string said = replaced(run.errors + run.output.head(kibibytes(16).count),
                              workspace.path().string() + "/", "");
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

Words with_sources(const Words& arguments, const Sources& sources) {
  Words filled;
  for (const std::string& word : arguments) {
    if (word != "{sources}") {
      filled.push_back(
          replaced(replaced(word, "{main}", as_argument(sources.main_file())), "{folder}", "."));
      continue;
    }
    for (const SourceFile& file : sources.files) {
      if (file.compiled) filled.push_back(as_argument(file.name.copy));
    }
  }
  return filled;
}

Recipe recipe_for(Sources sources, Tool tool, bool sanitize) {
  const Language& language = *sources.language;
  Recipe recipe{.sources = std::move(sources),
                .tool = std::move(tool),
                .sanitized = sanitize && !language.sanitize.empty()};
  const auto arguments_of = [](const Words& command) {
    return Words(command.begin() + 1, command.end());
  };
  if (!recipe.sanitized) {
    for (const Words& command : language.compile) recipe.attempts.push_back(arguments_of(command));
    return recipe;
  }
  for (const Words& flags : language.sanitize) {
    for (const Words& command : language.compile) {
      recipe.attempts.push_back(with_sanitizer(arguments_of(command), flags));
    }
  }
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
  return digest.hex();
}

Compilation compile(const Sandbox& sandbox, const Recipe& recipe, const fs::path& folder,
                    PrecompiledFiles* precompiled) {
  std::optional<Compilation> first_failure;
  for (const Words& arguments : recipe.attempts) {
    Attempt made = quick_attempt(sandbox, recipe, arguments, precompiled, folder);
    if (made.compilation.succeeded) return std::move(made.compilation);
    if (!first_failure) first_failure = std::move(made.compilation);
    if (made.broke_limit) break;
  }
  return first_failure.value_or(Compilation{.succeeded = true});
}

}  // namespace gauntlet
