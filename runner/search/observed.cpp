#include "runner/search/observed.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/embedded.hpp"
#include "reference/text/text.hpp"
#include "runner/judge/judge.hpp"
#include "runner/language/lexer.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/search/probed_source.hpp"

namespace gauntlet {

EmbeddedFiles native_observer_files();
EmbeddedFiles hosted_observer_files();

namespace {

/// Unoptimised, so that every comparison and line of the source is still there.
Variant with_observer() {
  return {.extra_files = {{.name = {"gauntlet-observer.o"},
                           .text = std::string(content_of(native_observer_files(), "observer.o"))}},
          .flags = {"-O0", "-g1", "-no-pie", "-fsanitize-coverage=trace-pc,trace-cmp",
                    "-Wl,--wrap=strcmp,--wrap=strncmp,--wrap=memcmp,--wrap=strlen",
                    "-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset"},
          .drop_flags = {"-O*", "-s"}};
}

/// The main file with probes, joined to the observer for its language.
Variant with_probes(const Program& program, bool with_comparisons) {
  const SourceFile& main = program.sources->files.front();
  ProbedSource probed =
      probed_source(ParsedSource(main.text, *program.dialect().idioms), with_comparisons);
  const bool is_script = program.dialect().host == Host::node;
  const std::string observer = replaced(
      content_of(hosted_observer_files(), is_script ? "observer.js" : "GauntletObserver.java"),
      "{lines}", fmt::to_string(fmt::join(probed.lines, " ")));
  if (probed.text.starts_with("#!")) probed.text.replace(0, 2, "//");
  return {.texts = {{program.sources->main_file(),
                     is_script ? observer + probed.text : probed.text + '\n' + observer}}};
}

/// The value of a literal such as `1'000LL`, `0x7f` or `1e9`, if it is a whole number.
std::optional<std::int64_t> whole_value_of(std::string literal) {
  std::erase_if(literal, [](char mark) { return mark == '\'' || mark == '_'; });
  const long double value = std::strtold(literal.c_str(), nullptr);
  if (value != std::floor(value) || value > static_cast<long double>(INT64_MAX))
    return std::nullopt;
  return static_cast<std::int64_t>(value);
}

template <typename Entry>
void add_once(std::vector<Entry>& entries, Entry entry) {
  constexpr std::size_t most_entries = 200;
  if (entries.size() < most_entries && std::ranges::count(entries, entry) == 0) {
    entries.push_back(std::move(entry));
  }
}

}  // namespace

std::optional<ObservedProgram> observed_build(const Toolchain& toolchain, const Program& program,
                                              const Limits& limits) {
  if (!program.sources || program.sanitized) return std::nullopt;
  const Limits roomy = with_allowance(
      limits, {.time_factor = 2, .extra_time = std::chrono::seconds(2), .memory_factor = 2});
  if (program.dialect().host == Host::python) {
    Program steady = program;
    steady.command.environment.emplace_back("PYTHONHASHSEED=0");
    return ObservedProgram{toolchain, std::move(steady), roomy};
  }
  const bool is_native = program.dialect().links_fork_server;
  if (!is_native && program.dialect().idioms == nullptr) return std::nullopt;
  const Preparation preparation;
  Build build =
      toolchain.rebuild(program, is_native ? with_observer() : with_probes(program, true));
  // Expressions are read less surely than statements.
  if (!is_native && std::holds_alternative<CompileError>(build))
    build = toolchain.rebuild(program, with_probes(program, false));
  if (auto* built = std::get_if<Program>(&build)) {
    return ObservedProgram{toolchain, std::move(*built), roomy};
  }
  return std::nullopt;
}

void add_constants(Dictionary& dictionary, const Program& program) {
  constexpr std::size_t longest_word = 64;
  if (!program.sources || program.dialect().name == binary_dialect().name) return;
  for (const SourceFile& file : program.sources->files) {
    for (const SourceToken& token : lex(file.text, program.dialect().syntax)) {
      if (token.kind == SourceToken::Kind::number) {
        // Every input is full of the smallest numbers.
        const auto value = whole_value_of(std::string(token.text));
        if (value > 2) add_once(dictionary.numbers, *value);
      } else if (token.kind == SourceToken::Kind::string && !token.text.starts_with('<')) {
        const std::string_view word = token.content();
        if (!word.empty() && word.size() <= longest_word &&
            word.find_first_of("%\\") == std::string_view::npos) {
          add_once(dictionary.words, std::string(word));
        }
      }
    }
  }
}

Observer::Observer(ObservedProgram observed, std::uint64_t work_limit, bool with_places)
    : observed_(std::move(observed)),
      blank_(blank_record(work_limit, with_places)),
      options_{.shared = Bytes{record_size(with_places)}} {
  if (observed_.program.dialect().host == Host::python) {
    options_.python_hook = content_of(hosted_observer_files(), "observer.py");
  }
}

void Observer::observe_each(std::span<const Content> inputs, const Listener& listener) {
  std::vector<RunRequest> requests;
  requests.reserve(inputs.size());
  for (const Content& input : inputs) requests.push_back({.input = input, .shared = blank_});
  std::size_t heard = 0;
  try {
    if (!unusable_) {
      // Taken out, since a launcher whose run throws cannot be used again.
      std::unique_ptr<Launcher> launcher = std::move(launcher_);
      if (!launcher) {
        launcher =
            warm_launcher(observed_.toolchain, observed_.program, observed_.limits, options_);
      }
      launcher->run_each(requests, [&](Run run) {
        ++heard;
        Observation seen = read_record(std::exchange(run.shared, {}));
        return listener(std::move(run), std::move(seen));
      });
      launcher_ = std::move(launcher);
      return;
    }
  } catch (const CannotKeepWarm&) {
    unusable_ = true;
  }
  while (heard++ < inputs.size() && listener({.code = 1}, {})) {
  }
}

Observation Observer::observe(const Content& input) {
  Observation only;
  observe_each({&input, 1}, [&](const Run&, Observation seen) {
    only = std::move(seen);
    return true;
  });
  return only;
}

}  // namespace gauntlet
