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

constexpr std::string_view everything_header = "bits/stdc++.h";
constexpr Bytes precompiled_header_size = mebibytes(160);
constexpr Bytes class_archive_size = mebibytes(20);

Limits compiler_limits(const Language& language) {
  return {.time = language.compile_time,
          .memory = mebibytes(2048),
          .output = mebibytes(1),
          .files = mebibytes(256)};
}

/// Generous, since no submission has a part in making a head start.
constexpr Limits head_start_limits = {
    .time = std::chrono::seconds(120), .memory = mebibytes(2048), .files = mebibytes(512)};

bool ended_well(const Run& run) { return run.ending == Ending::exited && run.code == 0; }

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

Words with_sources(const Words& arguments, const Sources& sources) {
  Words filled;
  for (const std::string& word : arguments) {
    if (word != "{sources}") {
      filled.push_back(
          replaced(replaced(word, "{main}", as_argument(sources.main_file)), "{folder}", "."));
      continue;
    }
    for (const SourceFile& file : sources.files) {
      if (file.compiled) filled.push_back(as_argument(file.name.copy));
    }
  }
  return filled;
}

/// A sanitizer's runtime is a shared library, and its reports need the symbols.
Words with_sanitizer(Words arguments, const Words& flags) {
  std::erase_if(arguments, [](const std::string& word) {
    return word == "-static" || word == "-s" || word.starts_with("-O");
  });
  arguments.insert(arguments.begin(), flags.begin(), flags.end());
  return arguments;
}

/// Arguments that make a compilation faster and leave its meaning alone.
struct Speedup {
  Words arguments;
  std::string key;
  std::shared_ptr<const TemporaryFolder> folder;
};

/// Links a static program in half the time that the default linker takes.
Words faster_linker(const Recipe& recipe) {
#ifdef __x86_64__
  for (const std::string linker : {"gold", "lld"}) {
    const fs::path program = recipe.tool.path.parent_path() / ("ld." + linker);
    if (::access(program.c_str(), X_OK) == 0) return {"-fuse-ld=" + linker};
  }
#endif
  return {};
}

/// The options of a gcc command, without its files and libraries.
Words compile_options(const Words& arguments) {
  Words options;
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    const std::string& word = arguments[at];
    if (word == "-o") {
      ++at;
    } else if (word != "{sources}" && word != "{main}" && !word.starts_with("-l") &&
               !word.starts_with("-Wl,")) {
      options.push_back(word);
    }
  }
  return options;
}

std::string head_start_key(const Recipe& recipe, const Words& options) {
  Digest digest;
  digest.add("head start").add(recipe.tool.identity);
  for (const std::string& option : options) digest.add(option);
  return digest.hex();
}

/// The header only joins the search path. So g++ itself decides whether it may stand in for the
/// real one: not after any code, pragma or macro that could change what that declares.
Speedup precompiled_header(const Sandbox& sandbox, const Recipe& recipe, const Words& arguments,
                           HeadStarts& head_starts) {
  const auto& files = recipe.sources.files;
  const auto includes_it = [](const SourceFile& file) {
    return mentions(file.text, everything_header);
  };
  if (!mentions(recipe.tool.path.filename().string(), "g++") ||
      mentions(recipe.tool.path.filename().string(), "clang") ||
      std::none_of(files.begin(), files.end(), includes_it)) {
    return {};
  }
  const std::string name = fmt::format("{}.gch", everything_header);
  Words options = compile_options(arguments);
  const auto make = [&](const fs::path& workspace) {
    write_file(workspace / "bits/all.h", fmt::format("#include <{}>\n", everything_header));
    options.insert(options.end(), {"-x", "c++-header", "bits/all.h", "-o", name});
    return ended_well(
        run_tool(sandbox, recipe, options, {.workspace = workspace}, head_start_limits));
  };
  // When a source includes the header twice, g++ looks for its text beside the precompiled one.
  const SourceFile forward{.name = {.copy = std::string(everything_header)},
                           .text = fmt::format("#include_next <{}>\n", everything_header)};
  Speedup speedup{.key = head_start_key(recipe, options)};
  speedup.folder =
      head_starts.obtain({speedup.key, name, precompiled_header_size, {forward}, make});
  if (speedup.folder) speedup.arguments = {"-isystem", speedup.folder->path()};
  return speedup;
}

/// javac's own classes, parsed and verified ahead of time. A JVM ignores an archive that does not
/// fit it.
Speedup class_archive(const Sandbox& sandbox, const Recipe& recipe, const Words& arguments,
                      HeadStarts& head_starts) {
  const std::string name = "javac.jsa";
  const Language& language = *recipe.sources.language;
  const auto make = [&](const fs::path& workspace) {
    const Sources example = sources_from_text("Main.java", language.example, language);
    place_sources(example.files, workspace);
    Words words = with_sources(arguments, example);
    words.insert(words.begin(), "-J-XX:ArchiveClassesAtExit=" + name);
    const Run run = run_tool(sandbox, recipe, words, {.workspace = workspace}, head_start_limits);
    return ended_well(run) && fs::exists(workspace / name);
  };
  Speedup speedup{.key = head_start_key(recipe, arguments)};
  speedup.folder = head_starts.obtain({speedup.key, name, class_archive_size, {}, make});
  if (speedup.folder) {
    speedup.arguments = {"-J-XX:SharedArchiveFile=" + (speedup.folder->path() / name).string(),
                         "-J-Xlog:disable"};
  }
  return speedup;
}

Speedup speedup_for(const Sandbox& sandbox, const Recipe& recipe, const Words& arguments,
                    HeadStarts& head_starts) {
  const Family family = recipe.sources.language->family;
  if (family == Family::java && recipe.tool.path.filename() == "javac") {
    return class_archive(sandbox, recipe, arguments, head_starts);
  }
  if (family != Family::gcc) return {};
  Speedup speedup = precompiled_header(sandbox, recipe, arguments, head_starts);
  for (const std::string& word : faster_linker(recipe)) speedup.arguments.push_back(word);
  return speedup;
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

Attempt attempt(const Sandbox& sandbox, const Recipe& recipe, const Words& arguments,
                const Speedup& speedup, const fs::path& folder) {
  const TemporaryFolder workspace;
  std::vector<SourceFile> files = recipe.sources.files;
  Words words = speedup.arguments;
  if (recipe.links_fork_server) {
    files.push_back(
        {.name = {.copy = "gauntlet-fork-server.o"}, .text = std::string(fork_server_object())});
    words.push_back(files.back().name.copy);
  }
  for (const std::string& word : with_sources(arguments, recipe.sources)) words.push_back(word);
  place_sources(files, workspace.path());
  Policy policy{.workspace = workspace.path()};
  if (speedup.folder) policy.readable.push_back(speedup.folder->path());

  const Limits limits = compiler_limits(*recipe.sources.language);
  const Run run = run_tool(sandbox, recipe, words, policy, limits);
  if (ended_well(run)) {
    return {{.succeeded = true, .products = collect_products(workspace.path(), files, folder)}};
  }
  check_room(workspace.path());
  std::string said = replaced(run.errors + run.output.head(kibibytes(16).count),
                              workspace.path().string() + "/", "");
  if (speedup.folder) said = replaced(said, speedup.folder->path().string() + "/", "");
  if (run.ending != Ending::exited || said.empty()) {
    said.insert(0, fmt::format("The compiler {}.\n", describe_ending(run, limits)));
  }
  return {{.complaint = said}, run.ending != Ending::exited && run.ending != Ending::signalled};
}

/// Whether a failure could come from a damaged head start and not from the sources.
bool may_be_damage(const Attempt& failed, const Speedup& speedup) {
  const Words signs = {"PCH",
                       "precompiled",
                       "internal compiler error",
                       "The compiler was killed",
                       "Java Runtime Environment",
                       "initialization of VM"};
  return speedup.folder && std::any_of(signs.begin(), signs.end(), [&](const std::string& sign) {
           return mentions(failed.compilation.complaint, sign);
         });
}

Attempt quick_attempt(const Sandbox& sandbox, const Recipe& recipe, const Words& arguments,
                      HeadStarts& head_starts, const fs::path& folder) {
  const Speedup speedup = speedup_for(sandbox, recipe, arguments, head_starts);
  Attempt quick = attempt(sandbox, recipe, arguments, speedup, folder);
  if (!may_be_damage(quick, speedup)) return quick;
  Attempt plain = attempt(sandbox, recipe, arguments, {}, folder);
  if (plain.compilation.succeeded) head_starts.discard(speedup.key);
  return plain;
}

}  // namespace

Recipe recipe_for(Sources sources, Tool tool, bool sanitize) {
  const Language& language = *sources.language;
  Recipe recipe{.sources = std::move(sources),
                .tool = std::move(tool),
                .sanitized = sanitize && !language.sanitize.empty(),
                .links_fork_server = language.family == Family::gcc};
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
  digest.add(recipe.tool.identity).add(recipe.links_fork_server ? fork_server_object() : "");
  for (const Words& arguments : recipe.attempts) {
    digest.add("attempt");
    for (const std::string& word : with_sources(arguments, recipe.sources)) digest.add(word);
  }
  for (const std::string& setting : recipe.sources.language->environment) digest.add(setting);
  for (const SourceFile& file : recipe.sources.files) digest.add(file.name.copy).add(file.text);
  return digest.hex();
}

Compilation compile(const Sandbox& sandbox, const Recipe& recipe, const fs::path& folder,
                    HeadStarts* head_starts) {
  std::optional<Compilation> first_failure;
  for (const Words& arguments : recipe.attempts) {
    Attempt made = head_starts != nullptr
                       ? quick_attempt(sandbox, recipe, arguments, *head_starts, folder)
                       : attempt(sandbox, recipe, arguments, {}, folder);
    if (made.compilation.succeeded) return std::move(made.compilation);
    if (!first_failure) first_failure = std::move(made.compilation);
    if (made.broke_limit) break;
  }
  return first_failure.value_or(Compilation{.succeeded = true});
}

}  // namespace gauntlet
