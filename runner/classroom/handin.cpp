#include "runner/classroom/handin.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "reference/text/unicode.hpp"
#include "runner/classroom/names.hpp"
#include "runner/load/archive.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/toolchain/encoding.hpp"
#include "runner/toolchain/litter.hpp"
#include "runner/toolchain/recognise.hpp"
#include "runner/toolchain/sources.hpp"
#include "runner/toolchain/starts.hpp"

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

std::vector<Entry> project_entries(const Entry& folder) {
  throw_if_interrupted();
  std::vector<Entry> files;
  for (const fs::path& file : project_files(folder.real)) {
    fs::path shown = folder.shown;
    for (const fs::path& part : file) shown /= readable_name(part);
    files.push_back({folder.real / file, shown, readable_name(file)});
  }
  return files;
}

/// What `refusal` says, with the name of `entry` for a path that may be a temporary one.
std::string said_of(const Entry& entry, const UsageError& refusal) {
  return replaced(refusal.what(), printable_line(entry.real.string()), printable_line(entry.name));
}

std::string names_of(const std::vector<Entry>& entries) {
  std::vector<std::string_view> names;
  names.reserve(entries.size());
  for (const Entry& entry : entries) names.push_back(entry.name);
  return printable_line(fmt::to_string(fmt::join(names, ", ")));
}

}  // namespace

bool Entry::is_folder() const {
  std::error_code ignored;
  return fs::is_directory(real, ignored);
}

std::string readable_name(const fs::path& path) {
  return composed(utf8_name(path.filename().string()));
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

HandinDesk::HandinDesk(const Config& config) : config_(config), room_left_(ArchiveLimits{}.size) {}

bool HandinDesk::recognises(const Entry& entry) const {
  std::error_code ignored;
  return fs::is_regular_file(entry.real, ignored) && is_program_file(entry.real, config_);
}

bool HandinDesk::holds_program(const Entry& entry) const {
  if (!entry.is_folder()) return count_programs({entry}) > 0;
  std::vector<Entry> files;
  try {
    files = project_entries(entry);
  } catch (const Interrupted&) {
    throw;
  } catch (const std::runtime_error&) {
    return true;  // It may. Reading it again gives its student the reason, and stops nobody else.
  }
  return std::any_of(files.begin(), files.end(),
                     [&](const Entry& file) { return is_zip_entry(file) || recognises(file); });
}

std::size_t HandinDesk::count_programs(const std::vector<Entry>& files) const {
  std::size_t whole = 0;
  std::vector<Unit> units;
  for (const Entry& file : files) {
    if (!recognises(file) && !is_zip_entry(file)) continue;
    const Language* language = config_.by_extension(file.real);
    // No program has so many sources, and comparing them all would be slow.
    if (language == nullptr || units.size() == most_source_files) {
      ++whole;
      continue;
    }
    try {
      units.push_back(
          unit_of(file.name, decode_source(read_file(file.real, largest_sources)), *language));
    } catch (const UsageError&) {
      ++whole;
    }
  }
  return whole + starts_among(units).size();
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
    throw UsageError(said_of(zip, refusal));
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
    const std::vector<Entry> files =
        handin.is_folder() ? project_entries(handin) : std::vector{handin};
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
      if (!zips.empty()) {
        warnings_.push_back(fmt::format("not opened, as {} has a program beside it: {}",
                                        printable_line(handin.shown), names_of(zips)));
      }
      submission.source = handin.real;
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
