#include "runner/load/checker_desk.hpp"

#include <charconv>
#include <cmath>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/load/case_content.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_feedback = 400;
constexpr int testlib_rejects = 1;
constexpr int testlib_rejects_spacing = 2;
constexpr int testlib_gives_points = 7;

/// The number that follows `opening` at the start of `text`.
std::optional<double> number_after(std::string_view opening, const std::string& said) {
  const std::string text = boost::trim_copy(said);
  if (!text.starts_with(opening)) return std::nullopt;
  double value = 0;
  const auto read = std::from_chars(text.data() + opening.size(), text.data() + text.size(), value);
  return read.ec == std::errc() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

/// `wrong` is the rejection, with the checker's words.
std::optional<Compared> testlib_ruling(const Run& run, const Content& output, Compared wrong) {
  if (run.ending != Ending::exited) return std::nullopt;
  // Partial credit exits with its own value, so only the opening words tell it from the others.
  if (const auto percent = number_after("partially correct (", run.errors)) {
    wrong.share = std::min(*percent / 100, 1.0);
    return wrong;
  }
  if (run.code == 0) return Compared{};
  if (run.code == testlib_gives_points) wrong.points = number_after("points ", run.errors);
  // testlib's "presentation error" covers a missing or unreadable answer, so it is a wrong one.
  const bool rejects = run.code == testlib_rejects || run.code == testlib_rejects_spacing;
  if (wrong.points || (rejects && !ended_in_exception(run, output))) return wrong;
  return std::nullopt;
}

std::optional<Compared> cms_ruling(const Run& run, Compared wrong) {
  wrong.share = number_after("", run.output.head(longest_feedback));
  if (!exited_with(run, 0) || !wrong.share) return std::nullopt;
  return *wrong.share >= 1 ? Compared{} : wrong;
}

Flags call_words(Protocol protocol, const fs::path& folder, const Flags& flags) {
  const std::string input = folder / "input";
  const std::string answer = folder / "answer";
  if (protocol == Protocol::testlib) return {input, folder / "output", answer};
  if (protocol == Protocol::cms) return {input, answer, folder / "output"};
  Flags words{input, answer, folder / "feedback/"};
  words.insert(words.end(), flags.begin(), flags.end());
  return words;
}

std::string_view cure_for(Protocol protocol, const Run& run) {
  if (protocol == Protocol::icpc && exited_with(run, 0)) {
    return "By the ICPC protocol only 42 accepts. If 0 does, write 'checker_protocol: testlib' in "
           "gauntlet.yaml.";
  }
  if (protocol != Protocol::icpc &&
      (exited_with(run, icpc_accepts) || exited_with(run, icpc_rejects))) {
    return "If it follows the ICPC protocol, write 'checker_protocol: icpc' in gauntlet.yaml.";
  }
  return "It must accept or reject every output, however malformed.";
}

}  // namespace

CheckerDesk::CheckerDesk(const Sandbox& sandbox, JuryProgram checker, bool is_homemade)
    : checker_(std::move(checker)),
      is_homemade_(is_homemade),
      seated_(checker_.program()),
      box_([this, sandbox] { return sandbox.open(seated_.policy); }) {
  seated_.policy.workspace = folder_.path();
  seated_.command.environment.emplace_back("PYTHONUNBUFFERED=1");
}

void CheckerDesk::clear() {
  for (const auto& left : fs::directory_iterator(folder_.path())) fs::remove_all(left);
  fs::create_directory(folder_.path() / "feedback");
  fs::permissions(folder_.path() / "feedback", fs::perms::all);
  // A checker that is a folder finds its own files by their bare names.
  for (const fs::path& own : seated_.policy.seed ? entries_of(*seated_.policy.seed) : Paths{}) {
    std::error_code name_is_taken;
    if (own.filename() != "output")
      fs::create_symlink(own, folder_.path() / own.filename(), name_is_taken);
  }
}

bool CheckerDesk::accepts_at_once(Protocol protocol, const TestCase& test, const Content& output,
                                  const Flags& flags) const {
  if (seated_.policy.may_start_processes) return false;  // It cannot be kept warm.
  RunRequest request{.arguments = call_words(protocol, {}, flags),
                     .files = {{"input", test.input}, {"answer", test.answer}}};
  if (protocol == Protocol::icpc) {
    request.input = output;
    request.files.push_back({"feedback/"});
    request.wanted = {"feedback/score.txt", "feedback/score_multiplier.txt"};
    const Run run = checker_.run_warm(request);
    return exited_with(run, icpc_accepts) && run.files.empty();
  }
  request.files.push_back({"output", output});
  const Run run = checker_.run_warm(request);
  const Compared wrong{Match::differs};
  const auto said =
      protocol == Protocol::cms ? cms_ruling(run, wrong) : testlib_ruling(run, output, wrong);
  return said && said->match == Match::same;
}

Flags CheckerDesk::arguments(Protocol protocol, const TestCase& test, const Flags& flags) const {
  place("input", test.input);
  place("answer", test.answer);
  return call_words(protocol, folder_.path(), flags);
}

Run CheckerDesk::call(Protocol protocol, const TestCase& test, const Content& output,
                      const Flags& flags) {
  const CommandLine command = checker_.command({.words = arguments(protocol, test, flags)});
  if (protocol != Protocol::icpc) place("output", output);
  return box_()->run(command, protocol == Protocol::icpc ? output : Content(), checker_.limits());
}

Content CheckerDesk::report() const {
  return held_content(left_file("output").value_or(Content()).text());
}

std::optional<Content> CheckerDesk::take_next_input() const {
  const std::optional<Content> left = left_file("feedback/nextpass.in");
  if (!left) return std::nullopt;
  const Content input = held_content(left->text());
  fs::remove(folder_.path() / "feedback/nextpass.in");
  return input;
}

Compared CheckerDesk::ruling(Protocol protocol, const Run& run, const TestCase& test,
                             const Content& output) const {
  if (is_homemade_ && failed_an_assertion(run, output)) return rejection(last_words(checker_, run));
  if (is_homemade_ && ended_in_exception(run, output) &&
      last_words(checker_, run).starts_with("EOFError")) {
    return rejection(checker_.title() + " expected more output");
  }
  const Compared wrong = rejection(run.errors);
  const std::optional<Compared> said = protocol == Protocol::icpc ? icpc_ruling(run)
                                       : protocol == Protocol::cms
                                           ? cms_ruling(run, wrong)
                                           : testlib_ruling(run, output, wrong);
  if (said) return *said;
  Run told = run;
  if (const auto message = left_file("feedback/judgemessage.txt"))
    told.errors += message->head(longest_feedback);
  const std::string began = printable_line(output.head(longest_feedback));
  throw CheckerFailed(
      checker_.failure(told, fmt::format("{}\n{}{}", shown_input(test.input),
                                         began.empty() ? "" : "The output began: " + began + "\n",
                                         cure_for(protocol, run))));
}

std::optional<Compared> CheckerDesk::icpc_ruling(const Run& run) const {
  if (exited_with(run, icpc_rejects)) {
    for (const char* name : {"judgemessage.txt", "teammessage.txt"}) {
      const std::string message =
          left_file(fs::path("feedback") / name).value_or(Content()).head(4 * longest_feedback);
      if (!message.empty()) return rejection(message);
    }
    return rejection(run.errors);
  }
  if (!exited_with(run, icpc_accepts)) return std::nullopt;
  const auto score_in = [&](const char* name) -> std::optional<double> {
    const std::optional<Content> file = left_file(fs::path("feedback") / name);
    if (!file) return std::nullopt;
    const std::string text = file->head(longest_feedback);
    if (const auto score = number_after("", text)) return score;
    throw CheckerFailed(fmt::format("{} wrote '{}' to {}, which must hold a number.",
                                    checker_.title(), printable_line(text), name));
  };
  return Compared{.points = score_in("score.txt"), .share = score_in("score_multiplier.txt")};
}

Compared CheckerDesk::rejection(std::string_view said) const {
  const std::string words = boost::trim_copy(std::string(said));
  return {Match::differs, words.empty() ? checker_.title() + " rejects the output"
                                        : printable_line(words, longest_feedback)};
}

/// The checker may be another user, whom the umask must not shut out.
void CheckerDesk::place(const char* name, const Content& content) const {
  const fs::path file = folder_.path() / name;
  fs::remove(file);
  write_file(file, content);
  fs::permissions(file, fs::perms::owner_read | fs::perms::group_read | fs::perms::others_read);
}

std::optional<Content> CheckerDesk::left_file(const fs::path& name) const {
  const fs::path file = folder_.path() / name;
  // A link would be followed with our rights, not the checker's.
  if (fs::is_symlink(file.parent_path()) || !is_regular_file(fs::symlink_status(file))) return {};
  return Content::of_file(file);
}

}  // namespace gauntlet
