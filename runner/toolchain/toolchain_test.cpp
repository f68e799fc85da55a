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
    return said_by(toolchain.build(folder.path() / name, {.from_package = from_package}));
  }

  std::string said_by(const Build& build) {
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

TEST_F(PackageProgram, RunsWhereItsScriptBuiltIt) {
  add("v/say", "#!/bin/sh\necho ok\n");
  for (const std::string end :
       {"ln -s say run", "echo \"#!/bin/sh\n$PWD/say\" >run", "echo '#!/bin/sh\n./say' >run"}) {
    add("v/build", "#!/bin/sh\n" + end + "\n");
    EXPECT_EQ(said_by("v"), "ok\n") << end;
    EXPECT_EQ(said_by("v"), "ok\n") << "built again: " << end;
  }
}

TEST_F(PackageProgram, OpensTheFilesOfItsFolderByName) {
  add("v/a.py", "print(open('word.txt').read())");
  add("v/word.txt", "ok");
  EXPECT_EQ(said_by("v"), "ok\n");
}

TEST_F(PackageProgram, HasAFingerprintThatCoversImportsOfImports) {
  add("a.py", "import b");
  add("b.py", "import c");
  const auto fingerprint_with = [&](std::string_view text) {
    add("c.py", text);
    return std::get<Program>(toolchain.build(folder.path() / "a.py", {.from_package = true}))
        .fingerprint;
  };
  EXPECT_EQ(fingerprint_with("X = 1"), fingerprint_with("X = 1"));
  EXPECT_NE(fingerprint_with("X = 1"), fingerprint_with("X = 2"));
}

using Assignment = PackageProgram;

TEST_F(Assignment, ADriverStartsALoneFileUnderTheNameThatItAsksFor) {
  add("driver.py", "import sys\nfrom answer import solution\nprint(solution())");
  add("kim hw1.py", "def solution(): return open('word').read()");
  add("word", "ok");
  EXPECT_EQ(said_by(toolchain.build(
                folder.path() / "kim hw1.py",
                {.extra_files = {{"python", {{"driver.py", folder.path() / "driver.py"}}}},
                 .data_files = {{"word", folder.path() / "word"}}})),
            "ok\n");
}

TEST_F(Assignment, TheEntryDecidesAndAnExtraHeaderReplacesItsNamesake) {
  add("word.h", "#define WORD \"ok\"");
  add("kim/word.h", "#error");
  add("kim/main.c", "int main() {}");
  add("kim/b.c", "#include <stdio.h>\n#include \"word.h\"\nint main() { puts(WORD); }");
  EXPECT_EQ(said_by(toolchain.build(
                folder.path() / "kim",
                {.entry = "b.c", .extra_files = {{"", {{"word.h", folder.path() / "word.h"}}}}})),
            "ok\n");
}

TEST_F(Assignment, AVariantHasOtherTextAndFlags) {
  add("a.c", "int main() {}");
  const auto program = std::get<Program>(toolchain.build(folder.path() / "a.c", {}));
  const std::string text = "#include <stdio.h>\nint main() { puts(WORD); }";
  EXPECT_EQ(said_by(toolchain.rebuild(program, {.texts = {{program.sources->main_file(), text}},
                                                .flags = {"-DWORD=\"ok\""},
                                                .quick = true})),
            "ok\n");
}

}  // namespace
}  // namespace gauntlet
