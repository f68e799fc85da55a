#include "runner/sandbox/sandbox.hpp"

#include <gtest/gtest.h>

namespace gauntlet {
namespace {

TEST(Sandbox, EachLevelThatWorksRunsAProgramOnItsInput) {
  for (const SandboxStatus& status : probe_sandboxes()) {
    SCOPED_TRACE(status.reason);
    EXPECT_TRUE(status.works);
    if (!status.works) continue;
    const auto box = Sandbox::choose(status.level).open({.may_start_processes = true});
    const auto run = box->run({{"/bin/sh", "-c", "cat dev/stdin; echo oh >/dev/stderr; exit 3"}},
                             Content("hello"), {});
    EXPECT_EQ(run.output.text(), "hello");
    EXPECT_EQ(run.errors, "oh\n");
    EXPECT_EQ(run.code, 3);
    EXPECT_EQ(run.read_input, true);
  }
}

}  // namespace
}  // namespace gauntlet
