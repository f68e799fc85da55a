#include "runner/classroom/roster.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/format/text.hpp"
#include "runner/classroom/handin.hpp"
#include "runner/classroom/names.hpp"
#include "runner/classroom/state.hpp"
#include "runner/problem/archive.hpp"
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
  explicit RosterReader(const Recogniser& recognises) : desk_(recognises) {}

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
                             !read_site_name(entry.name) && !desk_.recognises(entry);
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
    return students.size() == 1 && wraps_a_class(students.front()) ? students_in(students.front())
                                                                   : students;
  }

  /// Whether a folder holds several hand-ins, as opposed to the files of one program.
  bool wraps_a_class(const Entry& folder) const {
    if (!folder.is_folder() || fs::is_symlink(folder.real)) return false;
    std::vector<Entry> handins = entries_in(folder);
    std::erase_if(handins, [&](const Entry& entry) { return !desk_.stands_alone(entry); });
    return handins.size() > 1 || (handins.size() == 1 && wraps_a_class(handins.front()));
  }

  /// Some sites put all files in one folder, with the student's name in front of each.
  std::vector<Pile> piles_of(const std::vector<Entry>& entries) const {
    std::map<std::string, Pile> by_owner;
    std::vector<Pile> piles;
    for (const Entry& entry : entries) {
      if (const auto site_name = read_site_name(entry.name)) {
        Pile& pile = by_owner[site_name->owner];
        pile.student = site_name->student;
        pile.entries.push_back(entry);
      } else {
        piles.push_back({entry.name, {entry}});
      }
    }
    for (auto& [owner, pile] : by_owner) {
      // Names such as snake_3190_01_kim.cpp only look like a site's, so programs are never joined.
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

Roster read_roster(const std::vector<fs::path>& arguments, const Recogniser& recognises) {
  return RosterReader(recognises).read(arguments);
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
