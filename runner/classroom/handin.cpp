#include "runner/classroom/handin.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "reference/text/unicode.hpp"
#include "runner/classroom/names.hpp"
#include "runner/load/archive.hpp"
#include "runner/process/digest.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/toolchain/decode.hpp"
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

constexpr const char* usual_name_encoding = "CP949";

/// Empty for what is no readable file of a source's size.
std::string source_text(const Entry& file) {
  try {
    return fs::is_regular_file(file.real) ? decode_text(read_file(file.real, largest_sources)) : "";
  } catch (const UsageError&) {
    return "";
  }
}

void refuse_link(const Entry& entry) {
  if (!fs::is_symlink(entry.real)) return;
  throw UsageError(
      fmt::format("{} is a link. Put the file itself in its place.", printable_line(entry.name)));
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

std::string readable_name(const fs::path& path, const std::string& encoding) {
  const std::string name = path.filename();
  if (is_utf8(name)) return composed(name);
  return composed(decode_text(name, encoding.empty() ? usual_name_encoding : encoding));
}

HandinDesk::HandinDesk(const Config& config, RosterOptions options)
    : config_(config), options_(std::move(options)), room_left_(ArchiveLimits{}.size) {}

std::vector<Entry> HandinDesk::entries_in(const Entry& folder) {
  throw_if_interrupted();
  std::vector<Entry> entries;
  for (const fs::path& path : fs::directory_iterator(folder.real)) {
    const std::string name = readable_name(path, options_.name_encoding);
    if (is_litter(name)) continue;
    entries.push_back({path, fs::path(folder.shown) / name, name});
    if (is_utf8(path.filename().string()) || !options_.name_encoding.empty()) continue;
    if (std::exchange(guessed_encoding_, true)) continue;
    warnings_.push_back(fmt::format(
        "names such as {} do not state their encoding, and were read as Korean ({}). If they look "
        "wrong, give --name-encoding: CP437 for a zip from western Windows",
        printable_line(entries.back().shown), usual_name_encoding));
  }
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    return a.name != b.name ? a.name < b.name : a.real < b.real;
  });
  return entries;
}

std::vector<Entry> HandinDesk::project_entries(const Entry& folder) const {
  throw_if_interrupted();
  std::vector<Entry> files;
  for (const fs::path& file : project_files(folder.real)) {
    fs::path shown = folder.shown;
    for (const fs::path& part : file) shown /= readable_name(part, options_.name_encoding);
    files.push_back({folder.real / file, shown, shown.filename()});
  }
  return files;
}

bool HandinDesk::recognises(const Entry& entry) const {
  std::error_code ignored;
  return fs::is_regular_file(entry.real, ignored) && is_program_file(entry.real, config_);
}

bool HandinDesk::holds_program(const Entry& entry) const {
  if (!entry.is_folder()) return !programs_among({entry}).empty();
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

std::vector<Entry> HandinDesk::programs_among(const std::vector<Entry>& files) const {
  std::vector<Entry> programs;
  std::vector<const Entry*> sources;
  std::vector<Unit> units;
  for (const Entry& file : files) {
    if (!recognises(file) && !is_zip_entry(file)) continue;
    const Language* language = config_.by_extension(file.real);
    // No program has so many sources, and comparing them all would be slow.
    if (language == nullptr || units.size() == most_source_files) {
      programs.push_back(file);
      continue;
    }
    try {
      units.push_back(
          unit_of(file.name, decode_source(read_file(file.real, largest_sources)), *language));
      sources.push_back(&file);
    } catch (const UsageError&) {
      programs.push_back(file);
    }
  }
  for (const Unit* start : starts_among(units)) programs.push_back(*sources[start - units.data()]);
  return programs;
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
/// The latest upload comes first.
Entry HandinDesk::gathered(std::vector<Entry> entries, Submission& submission) {
  const auto program = std::find_if(entries.begin(), entries.end(),
                                    [&](const Entry& entry) { return holds_program(entry); });
  Entry chief = program == entries.end() ? entries.front() : *program;
  submission.path = chief.shown;
  std::erase_if(entries, [](const Entry& entry) { return !fs::is_regular_file(entry.real); });
  if (program == entries.end() || chief.is_folder()) return chief;

  if (entries.size() == 1 && !is_zip_entry(chief)) submission.exported = chief.real;
  std::string named = fmt::to_string(fmt::join(options_.asked, " "));
  for (const Entry& entry : entries) named += source_text(entry);
  Entry folder{new_folder(), chief.shown, submission.name};
  for (const Entry& entry : entries) {
    // A number that another file or the assignment mentions is part of the name.
    const std::string name =
        named.find(entry.name) == std::string::npos ? without_copy_number(entry.name) : entry.name;
    if (!fs::copy_file(entry.real, folder.real / name, fs::copy_options::skip_existing)) {
      submission.notes.push_back(fmt::format("Took {} for an earlier copy of {}.",
                                             printable_line(entry.name), printable_line(name)));
    }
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
      refuse_link(file);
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

Submission HandinDesk::submission_of(const Pile& pile) {
  Submission submission = pile.student;
  submission.path = pile.entries.front().shown;
  try {
    std::for_each(pile.entries.begin(), pile.entries.end(), refuse_link);
    const Entry handin = pile.renamed ? gathered(pile.entries, submission) : pile.entries.front();
    find_program(handin, submission);
    // Gathered files lie in no folder that the user could open, so the chief one stands for all.
    if (handin.is_folder() && !fs::is_directory(pile.entries.front().real) && pile.renamed &&
        submission.source == handin.real) {
      submission.path = handin.shown;
    }
  } catch (const UsageError& obstacle) {
    submission.obstacle = obstacle.what();
  } catch (const fs::filesystem_error& error) {
    submission.obstacle = fmt::format("Cannot read it: {}.", error.code().message());
  }
  return submission;
}

void HandinDesk::look_for_starters(std::vector<Submission>& submissions) {
  const auto print_of = [](const Entry& file) {
    return Digest().add(replaced(source_text(file), "\r", "")).hex();
  };
  std::vector<std::vector<Entry>> files;
  std::map<std::string, int> copies;
  for (const Submission& submission : submissions) {
    const Entry handin{submission.source};
    files.push_back(handin.is_folder() ? project_entries(handin) : std::vector{handin});
    for (const Entry& file : files.back()) {
      if (recognises(file)) ++copies[print_of(file)];
    }
  }
  const auto is_own_work = [&](const Entry& file) {
    const std::string text = source_text(file);
    return copies[print_of(file)] < 2 && !boost::icontains(text, "TODO") &&
           !boost::icontains(text, "your code") && !boost::icontains(text, "NotImplemented");
  };
  for (std::size_t at = 0; at < submissions.size(); ++at) {
    std::vector<Entry> starters = programs_among(files[at]);
    if (starters.size() < 2) continue;
    if (std::erase_if(starters, is_own_work) == 0) {
      // Then the work is in the longest, if one is.
      const auto size_of = [](const Entry& file) { return source_text(file).size(); };
      const std::size_t most = size_of(std::ranges::max(starters, {}, size_of));
      std::erase_if(starters, [&](const Entry& file) { return size_of(file) == most; });
    }
    if (starters.empty()) continue;
    Submission& submission = submissions[at];
    submission.starters = names_of(starters);
    submission.without_starters = new_folder();
    for (const Entry& file : files[at]) {
      if (std::ranges::count(starters, file.real, &Entry::real) > 0) continue;
      if (fs::is_symlink(file.real)) continue;
      const fs::path copy =
          submission.without_starters / file.real.lexically_relative(submission.source);
      // What cannot be copied could not have been built either.
      std::error_code unreadable;
      fs::create_directories(copy.parent_path(), unreadable);
      fs::copy_file(file.real, copy, unreadable);
    }
  }
}

}  // namespace gauntlet
