#include "runner/export/file_set.hpp"

#include <fmt/format.h>

#include "runner/load/listing.hpp"
#include "runner/process/digest.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"
#include "runner/process/interrupt.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_to_overwrite(const fs::path& path) {
  throw UsageError(fmt::format(
      "{} is in the way, and gauntlet does not overwrite it. Name a new folder, or move it away.",
      shown(path)));
}

/// Whether `target` has yet to be written.
bool is_missing_file(const fs::path& target, const Content& content) {
  for (fs::path above = target.parent_path(); above.has_relative_path();
       above = above.parent_path()) {
    if (fs::exists(fs::symlink_status(above)) && !fs::is_directory(above))
      refuse_to_overwrite(above);
  }
  const fs::file_status status = fs::symlink_status(target);
  if (!fs::exists(status)) return true;
  if (!fs::is_regular_file(status) ||
      Digest().add(Content::of_file(target)).hex() != Digest().add(content).hex()) {
    refuse_to_overwrite(target);
  }
  return false;
}

}  // namespace

void add_copy(FileSet& files, const fs::path& source, const fs::path& target) {
  if (fs::is_directory(source)) {
    for (const fs::path& file : files_below(source)) {
      add_copy(files, file, target / file.lexically_relative(source));
    }
    return;
  }
  // A zip may have lost the run bits of a program's scripts.
  const bool runnable =
      target.filename() == "build" || target.filename() == "run" ||
      (fs::status(source).permissions() & fs::perms::owner_exec) != fs::perms::none;
  files[target] = {Content::of_file(source), runnable};
}

void write_new_files(const fs::path& folder, const FileSet& files) {
  FileSet missing = files;
  std::erase_if(missing, [&](const auto& entry) {
    return !is_missing_file(folder / entry.first, entry.second.content);
  });
  for (const auto& [path, file] : missing) {
    throw_if_interrupted();
    write_file(folder / path, file.content);
    if (file.runnable) fs::permissions(folder / path, static_cast<fs::perms>(0755));
  }
}

}  // namespace gauntlet
