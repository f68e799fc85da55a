"""What `cmake --install` and CPack give: a program that stands alone, and the C++ library."""

import re
import shutil
import subprocess
import unittest

from harness import BUILD, CASES, ROOT, GauntletTest


class Installed(GauntletTest):
    def call(self, *words, status=0):
        done = subprocess.run([*map(str, words)], cwd=self.folder, env=self.env, encoding="utf-8",
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def check_stands_alone(self, program):
        self.assertNotIn(f"{CASES}/".encode(), program.read_bytes())
        shutil.copy(CASES / "vacuum/submissions/wrong_answer/turns-right.c", self.folder / "a.c")
        self.assertIn("Likely cause", self.call(program, "grade", "vacuum", "a.c", status=1))

    def packed(self, generator, pattern):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", "out")
        (package,) = self.folder.glob(f"out/{pattern}")
        return package

    def test_the_tarball_holds_a_working_program(self):
        self.call("tar", "-xf", self.packed("TGZ", "*.tar.gz"), "--strip-components=1")
        self.check_stands_alone(self.folder / "bin/gauntlet")

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "needs Debian's packaging tools")
    def test_the_deb_holds_a_working_program_and_names_its_libraries(self):
        package = self.packed("DEB", "*.deb")
        self.assertIn("libarchive", self.call("dpkg-deb", "--field", package, "Depends"))
        self.call("dpkg-deb", "--extract", package, "root")
        self.check_stands_alone(self.folder / "root/usr/bin/gauntlet")
        for file in ("man/man1/gauntlet.1", "bash-completion/completions/gauntlet",
                     "zsh/vendor-completions/_gauntlet", "fish/vendor_completions.d/gauntlet.fish"):
            self.assertIn("sandbox", (self.folder / "root/usr/share" / file).read_text())

    def test_the_example_in_the_docs_builds_against_the_installed_library(self):
        self.call("cmake", "--install", BUILD, "--prefix", "prefix")
        self.check_stands_alone(self.folder / "prefix/bin/gauntlet")
        page = (ROOT / "docs/library.md").read_text()
        source, project = (re.search(f"(?s)```{kind}\n(.*?)```", page)[1]
                           for kind in ("cpp", "cmake"))
        target, file = re.search(r"add_executable\((\S+) (\S+)\)", project).groups()
        self.write(f"example/{file}", source)
        self.write("example/CMakeLists.txt", project)
        self.call("cmake", "-S", "example", "-B", "built", "-G", "Ninja",
                  f"-DCMAKE_PREFIX_PATH={self.folder / 'prefix'}")
        self.call("cmake", "--build", "built")
        self.env["RC_PARAMS"] = "seed=1"
        self.assertIn("Falsifiable", self.call(self.folder / "built" / target, status=1))


if __name__ == "__main__":
    unittest.main()
