#include "runner/process/files.hpp"

#include <sys/resource.h>

#include <csignal>

#include <gmock/gmock.h>

#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// While it lives, the disk seems full to any file that grows past ten bytes.
class FullDisk {
 public:
  FullDisk() : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    ::getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit tiny{10, before_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &tiny);
  }
  ~FullDisk() {
    ::setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  sighandler_t handler_;
  rlimit before_{};
};

TEST(WriteFile, AFailedWriteKeepsTheOldFileAndLeavesNoPart) {
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "report";
  write_file(file, "old");
  const auto write_too_much = [&] {
    const FullDisk full;
    write_file(file, std::string(100, 'x'));
  };
  EXPECT_THAT(write_too_much, ThrowsMessage<JudgeError>(HasSubstr("report: File too large")));
  EXPECT_EQ(read_file(file, kibibytes(1)), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(WriteFile, KeepsALinkAndTheModeOfWhatItReplaces) {
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "new" / "folders" / "file";
  write_file(file, "old");
  fs::permissions(file, fs::perms(0600));
  fs::create_symlink(file, folder.path() / "link");
  write_file(folder.path() / "link", "new");
  EXPECT_EQ(read_file(file, kibibytes(1)), "new");
  EXPECT_EQ(fs::status(file).permissions(), fs::perms(0600));
}

TEST(CreateFile, LeavesAFileThatHasTheNameAloneAndNoDraftBehind) {
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "new" / "case";
  EXPECT_TRUE(create_file(file, Content("first")));
  EXPECT_FALSE(create_file(file, Content("second")));
  EXPECT_EQ(read_file(file, kibibytes(1)), "first");
  EXPECT_EQ(std::distance(fs::directory_iterator(file.parent_path()), {}), 1);
}

TEST(ReadFile, RefusesWhatIsLargerThanItsLimit) {
  EXPECT_THAT([] { read_file("/dev/zero", kibibytes(100)); },
              ThrowsMessage<UsageError>(HasSubstr("limit of 100 KiB")));
}

TEST(TemporaryFolder, IsPrivateAndGoesWithAllThatItHolds) {
  fs::path path;
  {
    const TemporaryFolder folder;
    path = folder.path();
    write_file(path / "inner" / "file", "text");
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_all);
  }
  EXPECT_FALSE(fs::exists(path));
}

}  // namespace
}  // namespace gauntlet
