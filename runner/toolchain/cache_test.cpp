#include "runner/toolchain/cache.hpp"

#include <thread>

#include <gtest/gtest.h>

#include "runner/toolchain/precompiled.hpp"

namespace gauntlet {
namespace {

namespace fs = std::filesystem;

class CacheTest : public testing::Test {
 protected:
  fs::path entry(const std::string& key) const { return folder.path() / "builds-1" / key; }

  std::uint64_t bytes_on_disk() const {
    std::uint64_t total = 0;
    for (const auto& file : fs::directory_iterator(entry(""))) total += file.file_size();
    return total;
  }

  std::shared_ptr<const TemporaryFolder> obtain_precompiled(bool works) {
    return PrecompiledFiles(cache).obtain("key", {"file", kibibytes(1)},
                                          [&](const fs::path& workspace) {
                                            ++times_made;
                                            write_file(workspace / "file", "made");
                                            return works;
                                          });
  }

  TemporaryFolder folder;
  Cache cache{folder.path(), mebibytes(1)};
  int times_made = 0;
};

TEST_F(CacheTest, AnotherCacheOnTheSameFolderFindsAnEntry) {
  cache.put("key", "line\nand more");
  EXPECT_EQ(Cache(folder.path(), mebibytes(1)).get("key"), "line\nand more");
  EXPECT_EQ(cache.get("other"), std::nullopt);
}

TEST_F(CacheTest, ADamagedEntryIsAMiss) {
  cache.put("key", "a program");
  fs::resize_file(entry("key"), fs::file_size(entry("key")) - 1);
  EXPECT_EQ(cache.get("key"), std::nullopt);
}

TEST_F(CacheTest, ItStaysUnderItsCapAndKeepsWhatIsInUse) {
  const std::string bytes(kibibytes(60).count, 'x');
  for (int index = 0; index < 60; ++index) {
    cache.put(std::to_string(index), bytes);
    ASSERT_TRUE(cache.get("0"));
    ASSERT_LE(bytes_on_disk(), mebibytes(1).count);
  }
  EXPECT_FALSE(cache.get("1"));
  EXPECT_TRUE(cache.get("59"));
}

TEST_F(CacheTest, ItGoesOnWhenItsFolderIsDeletedOrCannotBeMade) {
  fs::remove_all(entry(""));
  cache.put("key", "again");
  EXPECT_EQ(cache.get("key"), "again");

  write_file(folder.path() / "file", "in the way");
  Cache homeless(folder.path() / "file", mebibytes(1));
  homeless.put("key", "for now");
  EXPECT_EQ(homeless.get("key"), "for now");
}

TEST_F(CacheTest, RivalWritersNeverShowAReaderAnotherEntrysBytes) {
  const auto work = [&] {
    Cache own(folder.path(), mebibytes(1));
    for (int round = 0; round < 100; ++round) {
      const std::string key(1, static_cast<char>('a' + round % 26));
      const std::string bytes(kibibytes(50).count, key[0]);
      own.put(key, bytes);
      EXPECT_EQ(own.get(key).value_or(bytes), bytes);
    }
  };
  const std::jthread first(work);
  const std::jthread second(work);
}

TEST_F(CacheTest, OnlyOneHolderHasTheClaimOnAKey) {
  Descriptor claim = cache.claim("key");
  EXPECT_TRUE(claim);
  EXPECT_FALSE(Cache(folder.path(), mebibytes(1)).claim("key"));
  claim = {};
  EXPECT_TRUE(cache.claim("key"));
}

TEST_F(CacheTest, APrecompiledFileIsMadeOnceWhenItIsWantedAgain) {
  EXPECT_EQ(obtain_precompiled(true), nullptr);
  EXPECT_EQ(times_made, 0);
  for (int use = 0; use < 2; ++use) {
    const auto held = obtain_precompiled(true);
    ASSERT_NE(held, nullptr);
    EXPECT_EQ(read_file(held->path() / "file", kibibytes(1)), "made");
  }
  EXPECT_EQ(times_made, 1);
}

TEST_F(CacheTest, APrecompiledFileThatCouldNotBeMadeIsNotTriedAgain) {
  for (int use = 0; use < 4; ++use) {
    EXPECT_EQ(obtain_precompiled(false), nullptr);
  }
  EXPECT_EQ(times_made, 1);
}

}  // namespace
}  // namespace gauntlet
