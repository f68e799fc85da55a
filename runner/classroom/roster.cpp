#include "runner/classroom/roster.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "runner/classroom/handin.hpp"
#include "runner/classroom/names.hpp"
#include "runner/classroom/state.hpp"
#include "runner/load/archive.hpp"
#include "runner/process/digest.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

/// The entries of a class that belong to one student.
struct Pile {
  std::string student;
  std::vector<Entry> entries;
};

class RosterReader {
 public:
  explicit RosterReader(const Config& config) : desk_(config) {}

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
      roster_.submissions.push_back(desk_.submission_of(pile.student, pile.entries));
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
    for (Entry& entry : entries_in(folder)) {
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
  std::vector<Entry>::const_iterator wrapper_among(const std::vector<Entry>& entries) const {
    const auto may_be_work = [&](const Entry& e) {
      return e.is_folder() || desk_.holds_program(e);
    };
    const auto first = std::find_if(entries.begin(), entries.end(), may_be_work);
    const bool is_alone =
        first != entries.end() && std::none_of(first + 1, entries.end(), may_be_work);
    return is_alone && wraps_a_class(*first) ? first : entries.end();
  }

  /// Whether a folder holds several hand-ins, as opposed to the files of one program.
  bool wraps_a_class(const Entry& folder) const {
    if (!folder.is_folder() || fs::is_symlink(folder.real)) return false;
    if (read_site_names({folder.name}).front()) return false;
    const std::vector<Entry> entries = entries_in(folder);
    const std::size_t folders =
        std::count_if(entries.begin(), entries.end(), [](const Entry& e) { return e.is_folder(); });
    return folders + desk_.count_programs(entries) > 1 || wrapper_among(entries) != entries.end();
  }

  /// Some sites put all files in one folder, with the student's name in front of each.
  std::vector<Pile> piles_of(const std::vector<Entry>& entries) const {
    std::vector<std::string> names;
    names.reserve(entries.size());
    for (const Entry& entry : entries) names.push_back(entry.name);
    const std::vector<std::optional<SiteName>> site_names = read_site_names(names);

    std::map<std::string, Pile> by_owner;
    std::vector<Pile> piles;
    for (std::size_t at = 0; at < entries.size(); ++at) {
      if (const std::optional<SiteName>& site_name = site_names[at]) {
        Pile& pile = by_owner[site_name->owner];
        pile.student = site_name->student;
        pile.entries.push_back(entries[at]);
      } else {
        piles.push_back({names[at], {entries[at]}});
      }
    }
    for (auto& [owner, pile] : by_owner) {
      // Names can mislead, so two files that could each be a whole program are never joined.
      const auto programs = std::count_if(pile.entries.begin(), pile.entries.end(),
                                          [&](const Entry& e) { return desk_.holds_program(e); });
      if (programs <= 1) {
        piles.push_back(std::move(pile));
        continue;
      }
      for (const Entry& entry : pile.entries) piles.push_back({entry.name, {entry}});
    }
    std::stable_sort(piles.begin(), piles.end(),
                     [](const Pile& a, const Pile& b) { return a.student < b.student; });
    return piles;
  }

  void make_names_unique() {
    std::map<std::string, int> uses;
    for (const Submission& submission : roster_.submissions) ++uses[submission.name];
    std::set<std::string> taken;
    for (Submission& submission : roster_.submissions) {
      const std::string plain = uses[submission.name] > 1 ? submission.path : submission.name;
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

Roster read_roster(const std::vector<fs::path>& arguments, const Config& config) {
  return RosterReader(config).read(arguments);
}

Submission lone_submission(const fs::path& path) {
  const fs::path named = path.has_filename() ? path : path.parent_path();
  return {.name = readable_name(named), .path = path.string(), .source = path};
}

std::string content_digest(const Submission& submission) {
  Digest digest;
  digest.add(submission.obstacle);
  const auto add_file = [&](const fs::path& name, const fs::path& file) {
    const bool runnable = (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms{};
    digest.add(name.string()).add(runnable ? "x" : "-").add(Content::of_file(file));
  };
  try {
    if (fs::is_regular_file(submission.source)) {
      add_file(submission.source.filename(), submission.source);
    } else if (fs::is_directory(submission.source)) {
      std::set<fs::path> files;
      for (const auto& entry : fs::recursive_directory_iterator(submission.source)) {
        if (entry.is_regular_file() && !entry.is_symlink()) files.insert(entry.path());
      }
      for (const fs::path& file : files) add_file(file.lexically_relative(submission.source), file);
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
