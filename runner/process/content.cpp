#include "runner/process/content.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/system.hpp"

namespace gauntlet {
namespace {

Descriptor open_content(const std::filesystem::path& path) {
  // Without O_NONBLOCK, a named pipe would hang here instead of being refused.
  Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!file) {
    const std::string cause = last_error();
    throw UsageError(fmt::format("cannot read {}: {}", printable(path.string()), cause));
  }
  return file;
}

}  // namespace

/// At most one of `bytes`, `path` and `file` is set.
struct Content::Storage {
  Bytes size;
  std::string bytes;
  std::filesystem::path path;
  Descriptor file;
};

class Content::Reader : public std::streambuf {
 public:
  explicit Reader(std::shared_ptr<const Storage> storage) : storage_(std::move(storage)) {
    if (storage_ && !storage_->path.empty()) reopened_ = open_content(storage_->path);
  }

  /// The bytes after those of the last call; empty at the end.
  std::string_view next_piece() {
    if (!storage_) return {};
    const Descriptor& file = reopened_ ? reopened_ : storage_->file;
    std::string_view piece;
    if (file) {
      buffer_.resize(std::min(kibibytes(64).count, storage_->size.count + 1));
      const ssize_t count =
          checked(::pread(file.get(), buffer_.data(), buffer_.size(), static_cast<off_t>(offset_)),
                  "read a file");
      piece = {buffer_.data(), static_cast<std::size_t>(count)};
    } else {
      piece = std::string_view(storage_->bytes).substr(offset_);
    }
    offset_ += piece.size();
    return piece;
  }

 protected:
  int_type underflow() override {
    const std::string_view piece = next_piece();
    if (piece.empty()) return traits_type::eof();
    char* first = const_cast<char*>(piece.data());  // A streambuf never writes to what it reads.
    setg(first, first, first + piece.size());
    return traits_type::to_int_type(*first);
  }

 private:
  std::shared_ptr<const Storage> storage_;
  Descriptor reopened_;
  std::string buffer_;
  std::size_t offset_ = 0;
};

Content::Content(std::string bytes)
    : storage_(std::make_shared<Storage>(Storage{{bytes.size()}, std::move(bytes)})) {}

Content Content::of_file(const std::filesystem::path& path) {
  struct stat status = {};
  checked(::fstat(open_content(path).get(), &status), "look at a file");
  if (!S_ISREG(status.st_mode)) {
    throw UsageError(fmt::format("{} is not a regular file", printable(path.string())));
  }
  Content content;
  content.storage_ = std::make_shared<Storage>(
      Storage{.size = {static_cast<std::uint64_t>(status.st_size)}, .path = path});
  return content;
}

Content Content::of_descriptor(Descriptor file) {
  const Bytes size = size_of(file);
  Content content;
  content.storage_ = std::make_shared<Storage>(Storage{.size = size, .file = std::move(file)});
  return content;
}

Bytes Content::size() const { return storage_ ? storage_->size : Bytes{}; }

std::unique_ptr<std::streambuf> Content::open() const { return std::make_unique<Reader>(storage_); }

void Content::for_each_piece(const std::function<void(std::string_view)>& take) const {
  Reader reader(storage_);
  for (auto piece = reader.next_piece(); !piece.empty(); piece = reader.next_piece()) take(piece);
}

std::string Content::head(std::size_t max_bytes) const {
  std::string bytes(std::min<std::size_t>(max_bytes, size().count), '\0');
  const auto count = Reader(storage_).sgetn(bytes.data(), std::ssize(bytes));
  bytes.resize(static_cast<std::size_t>(count));
  return bytes;
}

std::string Content::text() const { return head(size().count); }

}  // namespace gauntlet
