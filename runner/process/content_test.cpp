#include "runner/process/content.hpp"

#include <sys/stat.h>

#include <iterator>

#include <gtest/gtest.h>

#include "runner/process/digest.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"
#include "runner/process/system.hpp"

namespace gauntlet {
namespace {

TEST(Content, ReadsTheSameFromMemoryAFileAndADescriptor) {
  std::string text;
  for (int number = 0; number < 40'000; ++number) text += std::to_string(number);
  const TemporaryFolder folder;
  write_file(folder.path() / "file", text);
  for (const Content& content : {Content(text), Content::of_file(folder.path() / "file"),
                                 Content::of_descriptor(sealed_file(text))}) {
    EXPECT_EQ(content.size().count, text.size());
    EXPECT_EQ(content.head(12), "012345678910");
    EXPECT_TRUE(content.text() == text);
    EXPECT_TRUE(std::string(std::istreambuf_iterator(content.open().get()), {}) == text);
    EXPECT_EQ(Digest().add(content).hex(), Digest().add(text).hex());
  }
}

TEST(Content, RefusesANamedPipeInsteadOfWaitingForIt) {
  const TemporaryFolder folder;
  ASSERT_EQ(::mkfifo((folder.path() / "pipe").c_str(), 0600), 0);
  EXPECT_THROW(Content::of_file(folder.path() / "pipe"), UsageError);
}

TEST(Digest, WhereAPartEndsCounts) {
  EXPECT_NE(Digest().add("ab").add("c").hex(), Digest().add("a").add("bc").hex());
}

}  // namespace
}  // namespace gauntlet
