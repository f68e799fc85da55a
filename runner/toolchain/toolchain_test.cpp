#include "runner/toolchain/toolchain.hpp"

#include <gtest/gtest.h>

#include "runner/process/files.hpp"

// The programs of a problem package. Those of contestants are in toolchain_test.py.

namespace gauntlet {
namespace {

class PackageProgram : public testing::Test {
 protected:
  void add(const std::string& name, std::string_view text) {
    write_file(folder.path() / name, text);
  }

  /// What the program prints, or else the compiler.
  std::string said_by(const std::string& name, bool from_package = true) {
    const Build build = toolchain.build(folder.path() / name, {.from_package = from_package});
    if (const auto* error = std::get_if<CompileError>(&build)) return error->message;
    const auto& program = std::get<Program>(build);
    return toolchain.sandbox()
        .open(program.policy)
        ->run(command_for(program, {}), {}, {})
        .output.text();
  }

  TemporaryFolder folder;
  const Toolchain toolchain{Sandbox::choose(std::nullopt)};
};

TEST_F(PackageProgram, TakesTheHeadersBesideItButNoOtherProgram) {
  add("checker.cpp", "#include <testlib.h>\nint main() { puts(WORD); }");
  add("testlib.h", "#include <cstdio>\n#include \"word.h\"");
  add("word.h", "#define WORD \"ok\"");
  add("generator.cpp", "int main() {}");
  EXPECT_EQ(said_by("checker.cpp"), "ok\n");
  EXPECT_NE(said_by("checker.cpp", false).find("testlib.h"), std::string::npos);
}

TEST_F(PackageProgram, ImportsTheModulesBesideIt) {
  add("validate.py", "from words import OK\nprint(OK)");
  add("words.py", "OK = 'ok'");
  EXPECT_EQ(said_by("validate.py"), "ok\n");
}

TEST_F(PackageProgram, FollowsALinkThatAContestantsFolderMayNot) {
  add("shared.h", "#define WORD \"ok\"");
  add("validator/a.c", "#include <stdio.h>\n#include \"shared.h\"\nint main() { puts(WORD); }");
  std::filesystem::create_symlink("../shared.h", folder.path() / "validator/shared.h");
  EXPECT_EQ(said_by("validator"), "ok\n");
  EXPECT_NE(said_by("validator", false).find("shared.h"), std::string::npos);
}

TEST_F(PackageProgram, IsBuiltAndRunByItsOwnScripts) {
  add("validator/build", "#!/bin/sh\ngcc -o run a.c\n");
  add("validator/a.c", "#include <stdio.h>\nint main() { puts(\"ok\"); }");
  EXPECT_EQ(said_by("validator"), "ok\n");
  add("validator/build", "#!/bin/sh\n");
  EXPECT_EQ(said_by("validator"), "The build made no `run`.");
}

}  // namespace
}  // namespace gauntlet
