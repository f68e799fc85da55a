#include "runner/classroom/roster.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "reference/text/unicode.hpp"
#include "runner/classroom/handin.hpp"
#include "runner/classroom/names.hpp"
#include "runner/classroom/state.hpp"
#include "runner/load/archive.hpp"
#include "runner/process/digest.hpp"
#include "runner/process/errors.hpp"
#include "runner/toolchain/litter.hpp"
#include "runner/toolchain/recognise.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

/// A Blackboard username may hold a '_', so it is read from the receipt: "Name: Kim Minsu (m_kim)".
std::string username_on(const Entry& receipt) {
  if (!fs::is_regular_file(fs::symlink_status(receipt.real))) return "";
  const std::string text = Content::of_file(receipt.real).head(400);
  const std::string line = text.substr(0, text.find('\n'));
  const std::size_t open = line.rfind('(');
  return open == std::string::npos ? "" : line.substr(open + 1, line.rfind(')') - open - 1);
}

/// What a course site exported for one student. Of several attempts, the latest counts.
Pile site_pile(std::vector<std::pair<SiteName, Entry>> files) {
  std::ranges::stable_sort(files, std::greater(), [](const auto& file) {
    const SiteName& name = file.first;
    return std::tuple(name.attempt, !name.file.empty(), name.upload.size(), name.upload);
  });
  const SiteName& latest = files.front().first;
  Pile pile{.student = {.name = latest.student, .student_id = latest.id}, .renamed = true};
  std::set<std::string> attempts;
  for (auto& [name, entry] : files) {
    attempts.insert(name.attempt);
    if (name.attempt != latest.attempt) continue;
    if (!name.file.empty()) {
      entry.name = name.file == "." || name.file == ".." ? entry.name : name.file;
    } else if (const std::string user = name.attempt.empty() ? "" : username_on(entry);
               !user.empty() && name.owner.ends_with("_" + user)) {
      pile.student.name = pile.student.student_id = user;
    }
    const bool is_receipt = name.file.empty() && !entry.is_folder();
    if (!is_receipt || pile.entries.empty()) pile.entries.push_back(entry);
  }
  if (attempts.size() > 1) {
    pile.student.notes.push_back(
        fmt::format("The latest of {} attempts counts, {}.", attempts.size(), latest.attempt));
  }
  return pile;
}

/// The files of a submission, by their paths within it.
std::map<fs::path, fs::path> files_of(const Submission& submission) {
  const fs::path& source = submission.source;
  if (fs::is_regular_file(source)) return {{source.filename(), source}};
  std::map<fs::path, fs::path> files;
  if (!fs::is_directory(source)) return files;
  for (const auto& entry : fs::recursive_directory_iterator(source)) {
    if (!entry.is_regular_file() || entry.is_symlink()) continue;
    files.emplace(entry.path().lexically_relative(source), entry.path());
  }
  return files;
}

class RosterReader {
 public:
  RosterReader(const Config& config, const RosterOptions& options) : desk_(config, options) {}

  Roster read(const std::vector<fs::path>& arguments) {
    roster_.is_class = arguments.size() != 1;
    for (const fs::path& argument : arguments) {
      try {
        add_argument(argument);
      } catch (const fs::filesystem_error& error) {
        throw UsageError(fmt::format("cannot read {}: {}", printable_line(argument.string()),
                                     error.code().message()));
      }
    }
    make_names_unique();
    if (roster_.has_folder_or_zip) desk_.look_for_starters(roster_.submissions);
    roster_.warnings.insert(roster_.warnings.end(), desk_.warnings().begin(),
                            desk_.warnings().end());
    roster_.unpacked = desk_.unpacked();
    return std::move(roster_);
  }

 private:
  void add_argument(const fs::path& argument) {
    if (!fs::exists(argument)) {
      throw UsageError(fmt::format("there is no file or folder named {}. Check the path.",
                                   printable_line(argument.string())));
    }
    if (!fs::is_directory(argument) && !is_zip(argument)) {
      roster_.submissions.push_back(lone_submission(argument));
      return;
    }
    roster_.is_class = roster_.has_folder_or_zip = true;
    const Entry entry{argument, argument.string(), readable_name(argument)};
    const std::vector<Pile> piles =
        piles_of(students_in(fs::is_directory(argument) ? entry : desk_.open_class_zip(entry)));
    bool any_program = false;
    for (const Pile& pile : piles) {
      roster_.submissions.push_back(desk_.submission_of(pile));
      any_program |= !roster_.submissions.back().source.empty();
    }
    if (!any_program) refuse_empty_class(entry, piles);
  }

  [[noreturn]] void refuse_empty_class(const Entry& entry, const std::vector<Pile>& piles) const {
    throw UsageError(fmt::format(
        "{} holds no source file to grade. A class has one source file, folder or zip for each "
        "student.{}",
        printable_line(entry.shown),
        piles.empty() ? "" : " " + roster_.submissions.back().obstacle));
  }

  bool is_ours(const Entry& entry) const {
    return entry.is_folder() && (entry.name == "counterexamples" || is_state_folder(entry.real));
  }

  /// Leaves out what is nobody's work, and looks inside a folder that only wraps the class.
  std::vector<Entry> students_in(const Entry& folder) {
    std::vector<Entry> students;
    std::vector<std::string> passed_over;
    for (Entry& entry : desk_.entries_in(folder)) {
      const bool paperwork = !entry.is_folder() && is_paperwork(entry.name) &&
                             !desk_.holds_program(entry) && !read_site_name(entry.name) &&
                             !desk_.recognises(entry);
      if (paperwork || is_ours(entry)) {
        passed_over.push_back(entry.name);
      } else {
        students.push_back(std::move(entry));
      }
    }
    if (!passed_over.empty()) {
      roster_.warnings.push_back(
          fmt::format("not taken for submissions in {}: {}", printable_line(folder.shown),
                      printable_line(fmt::to_string(fmt::join(passed_over, ", ")))));
    }
    const auto wrapper = wrapper_among(students);
    if (wrapper == students.end()) return students;
    if (students.size() > 1) {
      roster_.warnings.push_back(fmt::format("took {} for the class, and not for one student",
                                             printable_line(wrapper->shown)));
    }
    const std::vector<Entry> within = students_in(*wrapper);
    students.insert(students.erase(wrapper), within.begin(), within.end());
    return students;
  }

  /// The folder that holds the class, if there is no other folder and no program beside it.
  std::vector<Entry>::const_iterator wrapper_among(const std::vector<Entry>& entries) {
    const auto may_be_work = [&](const Entry& e) {
      return e.is_folder() || desk_.holds_program(e);
    };
    const auto first = std::find_if(entries.begin(), entries.end(), may_be_work);
    const bool is_alone =
        first != entries.end() && std::none_of(first + 1, entries.end(), may_be_work);
    return is_alone && wraps_a_class(*first) ? first : entries.end();
  }

  /// Whether a folder holds several hand-ins, as opposed to the files of one program.
  bool wraps_a_class(const Entry& folder) {
    if (!folder.is_folder() || fs::is_symlink(folder.real)) return false;
    if (read_site_names({folder.name}).front()) return false;
    const std::vector<Entry> entries = desk_.entries_in(folder);
    const std::size_t folders =
        std::count_if(entries.begin(), entries.end(), [](const Entry& e) { return e.is_folder(); });
    return folders + desk_.programs_among(entries).size() > 1 ||
           wrapper_among(entries) != entries.end();
  }

  /// Some sites put all files in one folder, with the student's name in front of each.
  std::vector<Pile> piles_of(const std::vector<Entry>& entries) const {
    std::vector<std::string> names;
    names.reserve(entries.size());
    for (const Entry& entry : entries) names.push_back(entry.name);
    const std::vector<std::optional<SiteName>> site_names = read_site_names(names);

    std::map<std::string, std::vector<std::pair<SiteName, Entry>>> by_owner;
    std::vector<Pile> piles;
    for (std::size_t at = 0; at < entries.size(); ++at) {
      if (const std::optional<SiteName>& site_name = site_names[at]) {
        by_owner[site_name->owner].emplace_back(*site_name, entries[at]);
      } else {
        piles.push_back({{.name = names[at]}, {entries[at]}});
      }
    }
    for (auto& [owner, files] : by_owner) piles.push_back(site_pile(std::move(files)));
    std::ranges::stable_sort(piles, {}, [](const Pile& pile) { return pile.student.name; });
    return piles;
  }

  void make_names_unique() {
    std::map<std::string, int> uses;
    for (const Submission& submission : roster_.submissions) ++uses[submission.name];
    std::set<std::string> taken;
    for (Submission& submission : roster_.submissions) {
      const std::string& id = submission.student_id;
      const std::string plain = uses[submission.name] == 1 ? submission.name
                                : id.empty() || id == submission.name
                                    ? submission.path
                                    : fmt::format("{} ({})", submission.name, id);
      submission.name = plain;
      for (int copy = 2; !taken.insert(submission.name).second; ++copy) {
        submission.name = fmt::format("{} ({})", plain, copy);
      }
    }
  }

  HandinDesk desk_;
  Roster roster_;
};

}  // namespace

Roster read_roster(const std::vector<fs::path>& arguments, const Config& config,
                   const RosterOptions& options) {
  try {
    decode_text("a", options.name_encoding);
  } catch (const std::invalid_argument&) {
    throw UsageError(fmt::format("no encoding is named {}. Give one such as CP437, CP949 or CP932.",
                                 printable_line(options.name_encoding)));
  }
  return RosterReader(config, options).read(arguments);
}

Submission lone_submission(const fs::path& path) {
  const fs::path named = path.has_filename() ? path : path.parent_path();
  return {.name = readable_name(named), .path = path.string(), .source = path};
}

bool may_be_written_in(const Language& language, const fs::path& source, const Config& config) {
  bool is_other = false;
  for (const fs::path& file : is_directory(source) ? project_files(source) : std::vector{source}) {
    const Language* own = config.by_extension(file);
    if (own != nullptr && own->dialect == language.dialect) return true;
    is_other |= own != nullptr || (file == source && is_program_file(source, config));
  }
  return !is_other;
}

std::string bytes_digest(const Submission& submission) {
  std::multiset<std::string> files;
  try {
    for (const auto& [name, file] : files_of(submission)) {
      if (std::none_of(name.begin(), name.end(),
                       [](const fs::path& part) { return is_litter(part.string()); })) {
        files.insert(Digest().add(Content::of_file(file)).hex());
      }
    }
  } catch (const UsageError&) {
    return "";
  } catch (const fs::filesystem_error&) {
    return "";
  }
  return files.empty() ? "" : Digest().add(fmt::to_string(fmt::join(files, " "))).hex();
}

std::string content_digest(const Submission& submission) {
  Digest digest;
  digest.add(submission.obstacle);
  try {
    for (const auto& [name, file] : files_of(submission)) {
      const bool runnable = (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms{};
      digest.add(name.string()).add(runnable ? "x" : "-").add(Content::of_file(file));
    }
  } catch (const Interrupted&) {
    throw;
  } catch (const std::runtime_error&) {
    // Building it will fail too, with a message for this submission alone.
    digest.add("unreadable");
  }
  return digest.hex();
}

}  // namespace gauntlet
