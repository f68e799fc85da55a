#include "runner/load/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <clocale>
#include <cstring>
#include <fstream>
#include <memory>
#include <optional>
#include <string>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/load/listing.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

/// libarchive converts names to the thread's locale, and loses those that the locale cannot spell.
class Utf8Locale {
 public:
  Utf8Locale() : locale_(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)) {
    if (locale_ != nullptr) previous_ = uselocale(locale_);
  }
  ~Utf8Locale() {
    if (locale_ == nullptr) return;
    uselocale(previous_);
    freelocale(locale_);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;

 private:
  locale_t locale_;
  locale_t previous_ = nullptr;
};

struct ZipEntry {
  fs::path path;
  bool is_folder = false;
  bool runnable = false;
  std::optional<fs::path> link;  ///< Its target, if it is one.
};

/// Reads a zip from its first entry to its last, refusing all that `unpack_zip` refuses.
class ZipReader {
 public:
  ZipReader(fs::path zip, const ArchiveLimits& limits) : zip_(std::move(zip)), limits_(limits) {
    // Only the directory at a zip's end tells links and run bits, and it is lost when cut short.
    if (!archive_ || archive_read_support_format_zip_seekable(archive_.get()) != ARCHIVE_OK ||
        archive_read_open_filename(archive_.get(), zip_.c_str(), block_.size()) != ARCHIVE_OK) {
      refuse_as_damaged();
    }
  }

  std::optional<ZipEntry> next() {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(archive_.get(), &entry);
    if (status == ARCHIVE_EOF) return std::nullopt;
    if (status < ARCHIVE_WARN) refuse_as_damaged();
    if (++entries_ > limits_.entries) {
      refuse(fmt::format("it has more than {} entries. Split it", limits_.entries));
    }
    const char* raw_name = archive_entry_pathname(entry);
    if (raw_name == nullptr) refuse("a name in it is marked as UTF-8, but is not. Zip it again");
    std::string name = raw_name;
    std::replace(name.begin(), name.end(), '\\', '/');

    const auto type = archive_entry_filetype(entry);
    if (const char* target = archive_entry_symlink(entry); target && limits_.inner_links) {
      return ZipEntry{.path = inner_path(name), .link = target};
    }
    if ((type != AE_IFREG && type != AE_IFDIR) || archive_entry_hardlink(entry) != nullptr) {
      refuse(fmt::format("'{}' is a link or a device. Zip the file itself", printable_line(name)));
    }
    if (archive_entry_is_encrypted(entry) != 0) {
      refuse("it is encrypted. Zip it again without a password");
    }
    count(declared_, static_cast<std::uint64_t>(archive_entry_size(entry)));
    return ZipEntry{.path = inner_path(name),
                    .is_folder = type == AE_IFDIR || name.ends_with('/'),
                    .runnable = (archive_entry_perm(entry) & 0111) != 0};
  }

  /// The next bytes of the current entry; none at its end. They are counted, as a header may lie.
  std::string_view read() {
    if (interrupted()) throw Interrupted();
    const auto size = archive_read_data(archive_.get(), block_.data(), block_.size());
    if (size < 0) refuse_as_damaged();
    count(unpacked_, size);
    return {block_.data(), static_cast<std::size_t>(size)};
  }

  [[noreturn]] void refuse(const std::string& reason) const {
    throw UsageError(fmt::format("cannot use {}: {}.", printable_line(zip_.string()), reason));
  }

 private:
  [[noreturn]] void refuse_as_damaged() const {
    const char* reason = archive_ ? archive_error_string(archive_.get()) : nullptr;
    refuse(fmt::format("it is damaged, cut short or no zip ({}). Download or zip it again",
                       printable_line(reason != nullptr ? reason : "unreadable")));
  }

  void count(Bytes& total, std::uint64_t more) const {
    if (more > limits_.size.count - total.count) {
      refuse(
          fmt::format("it unpacks to more than {} MiB. Split it, or unpack it and name the folder",
                      limits_.size.count / mebibytes(1).count));
    }
    total.count += more;
  }

  fs::path inner_path(const std::string& name) const {
    const fs::path path = name;
    const bool has_drive = name.size() > 2 && name.compare(1, 2, ":/") == 0;
    if (path.is_absolute() || has_drive || std::count(path.begin(), path.end(), "..") > 0) {
      refuse(fmt::format("'{}' would land outside its folder. Zip it again with relative paths",
                         printable_line(name)));
    }
    if (static_cast<std::size_t>(std::count(name.begin(), name.end(), '/')) > limits_.depth) {
      refuse(fmt::format("'{}' is more than {} folders deep. Flatten it", printable_line(name),
                         limits_.depth));
    }
    return path.lexically_normal();
  }

  fs::path zip_;
  ArchiveLimits limits_;
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
  std::array<char, 1 << 16> block_{};
  std::size_t entries_ = 0;
  Bytes declared_;
  Bytes unpacked_;
};

void unpack_entry(ZipReader& reader, const ZipEntry& entry, const fs::path& target) {
  fs::create_directories(entry.is_folder ? target : target.parent_path());
  if (entry.is_folder || entry.link) return;
  if (fs::exists(target)) {
    reader.refuse(fmt::format("it holds '{}' twice. Zip it again with one of them",
                              printable_line(entry.path.string())));
  }
  std::ofstream file(target, std::ios::binary);
  for (auto block = reader.read(); file && !block.empty(); block = reader.read()) file << block;
  file.close();
  if (!file) throw fs::filesystem_error("write", std::error_code(errno, std::generic_category()));
  fs::permissions(target, static_cast<fs::perms>(entry.runnable ? 0755 : 0644));
}

}  // namespace

bool is_zip(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return false;
  const std::string extension = path.extension().string();
  if (boost::iequals(extension, ".zip") || extension == ".kpp") return true;
  std::string magic(4, '\0');
  std::ifstream(path, std::ios::binary).read(magic.data(), 4);
  return magic == "PK\3\4" && extension != ".jar";
}

void unpack_zip(const fs::path& zip, const fs::path& folder, const ArchiveLimits& limits) {
  const Utf8Locale locale;
  // Headers alone first, so that a refusal comes before anything is written.
  for (ZipReader survey(zip, limits); survey.next();) continue;

  ZipReader reader(zip, limits);
  std::vector<ZipEntry> links;
  while (const auto entry = reader.next()) {
    if (entry->link) links.push_back(*entry);
    try {
      unpack_entry(reader, *entry, folder / entry->path);
    } catch (const fs::filesystem_error& error) {
      const std::string reason = fmt::format(
          "cannot unpack '{}': {}", printable_line(entry->path.string()), error.code().message());
      if (error.code() == std::errc::filename_too_long || error.code() == std::errc::file_exists ||
          error.code() == std::errc::not_a_directory) {
        reader.refuse(reason + ". Rename it");
      }
      throw JudgeError(reason + ". Set TMPDIR to a folder with room for it.");
    }
  }
  // Links come last, so that nothing is ever written through one.
  std::error_code error;
  for (const ZipEntry& entry : links) {
    if (!error) fs::create_symlink(entry.link.value_or(""), folder / entry.path, error);
  }
  for (const ZipEntry& entry : links) {
    if (!error && fs::exists(folder / entry.path, error) &&
        lies_within(folder / entry.path, folder))
      continue;
    reader.refuse(
        fmt::format("'{}' is a link that leads to nothing in the zip. Zip the file itself",
                    printable_line(entry.path.string())));
  }
}

}  // namespace gauntlet
