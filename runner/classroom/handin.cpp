#include "runner/classroom/handin.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/format/text.hpp"
#include "runner/classroom/names.hpp"
#include "runner/problem/archive.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

constexpr ArchiveLimits student_zip_limits{.entries = 2'000, .size = mebibytes(128)};
constexpr int most_zips_within_zips = 2;

/// By its name alone: word processors save zips too.
bool is_zip_entry(const Entry& entry) {
  std::error_code ignored;
  return (entry.name.ends_with(".zip") || entry.name.ends_with(".ZIP")) &&
         fs::is_regular_file(entry.real, ignored);
}

/// Every file below `folder`, litter aside. A link counts as a file and is not followed.
std::vector<Entry> files_below(const Entry& folder) {
  std::vector<Entry> files;
  for (Entry& entry : entries_in(folder)) {
    if (entry.is_folder() && !fs::is_symlink(entry.real)) {
      for (Entry& inner : files_below(entry)) files.push_back(std::move(inner));
    } else {
      files.push_back(std::move(entry));
    }
  }
  return files;
}

std::string names_of(const std::vector<Entry>& entries) {
  std::vector<std::string_view> names;
  names.reserve(entries.size());
  for (const Entry& entry : entries) names.push_back(entry.name);
  return printable_line(fmt::to_string(fmt::join(names, ", ")));
}

/// Whether a source is a header, or a compiled language's file with no `main` in it.
bool is_part_of_program(const fs::path& source) {
  constexpr std::array compiled{".c", ".cc", ".cpp", ".cxx", ".h", ".hpp", ".java", ".rs"};
  if (std::find(compiled.begin(), compiled.end(), source.extension()) == compiled.end()) {
    return false;
  }
  std::string text(kibibytes(256).count, '\0');
  std::ifstream(source, std::ios::binary).read(text.data(), std::ssize(text));
  return text.find("main(") == std::string::npos && text.find("main (") == std::string::npos;
}

}  // namespace

bool Entry::is_folder() const {
  std::error_code ignored;
  return fs::is_directory(real, ignored);
}

std::string readable_name(const fs::path& path) {
  return composed_hangul(utf8_name(path.filename().string()));
}

std::vector<Entry> entries_in(const Entry& folder) {
  throw_if_interrupted();
  std::vector<Entry> entries;
  for (const fs::path& path : fs::directory_iterator(folder.real)) {
    const std::string name = readable_name(path);
    if (!is_litter(name)) entries.push_back({path, fs::path(folder.shown) / name, name});
  }
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    return a.name != b.name ? a.name < b.name : a.real < b.real;
  });
  return entries;
}

HandinDesk::HandinDesk(Recogniser recognises)
    : recognises_(std::move(recognises)), room_left_(ArchiveLimits{}.size) {}

bool HandinDesk::recognises(const Entry& entry) const {
  std::error_code ignored;
  return fs::is_regular_file(entry.real, ignored) && recognises_(entry.real);
}

bool HandinDesk::stands_alone(const Entry& entry) const {
  return entry.is_folder() || is_zip_entry(entry) ||
         (recognises(entry) && !is_part_of_program(entry.real));
}

bool HandinDesk::holds_program(const Entry& entry) const {
  if (!entry.is_folder()) return stands_alone(entry);
  std::vector<Entry> files;
  try {
    files = files_below(entry);
  } catch (const fs::filesystem_error&) {
    return true;  // It may. Reading it again gives its student the reason, and stops nobody else.
  }
  return std::any_of(files.begin(), files.end(),
                     [&](const Entry& file) { return is_zip_entry(file) || recognises(file); });
}

fs::path HandinDesk::new_folder() {
  if (!scratch_) scratch_ = std::make_shared<TemporaryFolder>();
  fs::path folder = scratch_->path() / fmt::to_string(folders_made_++);
  fs::create_directory(folder);
  return folder;
}

Entry HandinDesk::open_class_zip(const Entry& zip) {
  Entry folder{new_folder(), zip.shown, zip.name};
  unpack_zip(zip.real, folder.real);
  return folder;
}

Entry HandinDesk::open_student_zip(const Entry& zip) {
  Entry folder{new_folder(), zip.shown, zip.name};
  ArchiveLimits limits = student_zip_limits;
  limits.size = std::min(limits.size, room_left_);
  try {
    unpack_zip(zip.real, folder.real, limits);
  } catch (const UsageError& refusal) {
    fs::remove_all(folder.real);
    std::string message = refusal.what();
    const std::string real = printable_line(zip.real.string());
    if (const std::size_t at = message.find(real); at != std::string::npos) {
      message.replace(at, real.size(), printable_line(zip.name));
    }
    throw UsageError(message);
  }
  for (const auto& entry : fs::recursive_directory_iterator(folder.real)) {
    if (entry.is_regular_file()) room_left_.count -= std::min(entry.file_size(), room_left_.count);
  }
  return folder;
}

/// Gives the files of one student back their own names, which their `#include`s rely on.
Entry HandinDesk::gathered(const std::vector<Entry>& entries) {
  const auto program = std::find_if(entries.begin(), entries.end(),
                                    [&](const Entry& entry) { return holds_program(entry); });
  const Entry& chief = program == entries.end() ? entries.front() : *program;
  if (entries.size() == 1 || chief.is_folder() || is_zip_entry(chief)) return chief;

  Entry folder{new_folder(), chief.shown, chief.name};
  for (const Entry& entry : entries) {
    if (!fs::is_regular_file(entry.real)) continue;
    const std::string own_name = read_site_name(entry.name).value().file;
    const bool usable = !own_name.empty() && !fs::exists(folder.real / own_name);
    fs::copy_file(entry.real, folder.real / (usable ? own_name : entry.name));
  }
  return folder;
}

void HandinDesk::find_program(Entry handin, Submission& submission) {
  for (int depth = 0; depth <= most_zips_within_zips; ++depth) {
    if (is_zip_entry(handin)) handin = open_student_zip(handin);
    const std::vector<Entry> files = handin.is_folder() ? files_below(handin) : std::vector{handin};
    std::vector<Entry> sources;
    std::vector<Entry> zips;
    for (const Entry& file : files) {
      if (!recognises(file) && !is_zip_entry(file)) continue;
      if (handin.is_folder() && fs::is_symlink(file.real)) {
        throw UsageError(fmt::format("{} is a link. Put the file itself in its place.",
                                     printable_line(file.name)));
      }
      (is_zip_entry(file) ? zips : sources).push_back(file);
    }

    if (!sources.empty()) {
      submission.source = files.size() == 1 ? files.front().real : handin.real;
      submission.path = sources.size() == 1 ? sources.front().shown : handin.shown;
      return;
    }
    if (zips.size() > 1) {
      throw UsageError(fmt::format("Found several zips: {}. Keep one.", names_of(zips)));
    }
    if (zips.empty()) {
      throw UsageError(
          fmt::format("Found no source file in a known language{}. Ask for the source.",
                      files.empty() ? "" : ", only " + names_of(files)));
    }
    handin = zips.front();
  }
  throw UsageError("Found zips within zips, too many deep. Ask for the source.");
}

Submission HandinDesk::submission_of(std::string student, const std::vector<Entry>& entries) {
  Submission submission{.name = std::move(student), .path = entries.front().shown};
  try {
    const Entry handin = gathered(entries);
    find_program(handin, submission);
    // Gathered files lie in no folder that the user could open, so the chief one stands for all.
    if (entries.size() > 1 && submission.source == handin.real) submission.path = handin.shown;
  } catch (const UsageError& obstacle) {
    submission.obstacle = obstacle.what();
  } catch (const fs::filesystem_error& error) {
    submission.obstacle = fmt::format("Cannot read it: {}.", error.code().message());
  }
  return submission;
}

}  // namespace gauntlet
