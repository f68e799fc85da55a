"""A program that runs in the user's shell runs here, and one of a class sees only itself."""

import os
import shutil
import subprocess
import unittest

from harness import GauntletTest

PRINTS_THREE = '#include <stdio.h>\n#include %s\nint main() { printf("%%d", THREE); }\n'


class SumTest(GauntletTest):
    def setUp(self):
        super().setUp()
        self.write("sum/1.in", "1 2\n")
        self.write("sum/1.ans", "3\n")

    def expect(self, verdict, path, *options):
        result = self.submission("grade", "sum", path, "--no-explain", *options, status=None)
        self.assertEqual(result["verdict"], verdict, result)
        return result

    def verdicts(self, *paths):
        report = self.report("grade", "sum", *paths, "--no-explain", status=None)
        return [result["verdict"] for result in report["submissions"]]

    def put_on_path(self, folder):
        self.env["PATH"] = f"{self.folder / folder}{os.pathsep}{self.env['PATH']}"


class Neighbours(SumTest):
    def test_headers_are_followed_up_and_down_and_an_edit_to_one_counts(self):
        self.write("work/lib/all.h", '#include "deep/three.h"\n')
        self.write("work/lib/deep/three.h", "#define THREE 3\n")
        source = self.write("work/week 1/a.c", PRINTS_THREE % '"../lib/all.h"')
        self.expect("AC", source)
        self.write("work/lib/deep/three.h", "#define THREE 4\n")
        self.expect("WA", source)

    def test_an_answer_is_no_header(self):
        self.expect("CE", self.write("a.c", 'main() { printf("%d",\n#include "sum/1.ans"\n); }'))

    def test_python_takes_packages_but_no_program_or_namesake_of_a_standard_module(self):
        self.write("lib/__init__.py", "")
        self.write("lib/adding.py", "from .three import THREE")
        self.write("lib/three.py", "THREE = 3")
        self.write("heapq.py", "raise SystemExit(1)")
        self.expect("AC", self.write("a.py", "import heapq, lib.adding as m\nprint(m.THREE)"))
        (warning,) = self.expect("RE", self.write("b.py", "import a"))["warnings"]
        self.assertIn("Left out a.py", warning)

    @unittest.skipUnless(shutil.which("javac"), "needs java")
    def test_java_takes_the_classes_that_it_names(self):
        self.write("Three.java", "class Three { static int value = 3; }")
        self.write("Broken.java", "class Broken {")
        self.expect("AC", self.write("A.java", """
            class A { public static void main(String[] a) { System.out.print(Three.value); } }"""))

    @unittest.skipUnless(shutil.which("node"), "needs node")
    def test_node_takes_modules_and_installed_packages(self):
        self.write("node_modules/one/index.js", "module.exports = 1;")
        self.write("src/two.js", "module.exports = 2;")
        self.expect("AC", self.write("src/a.js", "console.log(require('one') + require('./two'))"))

    def test_one_of_a_class_sees_no_neighbour_even_on_a_search_path(self):
        self.write("class/kim.h", "#define THREE 3\n")
        self.write("class/kim.c", "#include <stdio.h>\nint main() { puts(\"3\"); }")
        self.write("class/lee.c", PRINTS_THREE % '"kim.h"')
        self.env["CPATH"] = str(self.folder / "class")
        self.assertEqual(self.verdicts("class/kim.c", "class/lee.c"), ["AC", "CE"])


class Environments(SumTest):
    def test_search_paths_count_and_so_does_an_edit_there(self):
        self.env.update(CPATH=str(self.folder / "include"), PYTHONPATH="modules")
        self.write("modules/three.py", "THREE = 3")
        self.expect("AC", self.write("work/a.py", "import three\nprint(three.THREE)"))
        source = self.write("work/a.c", PRINTS_THREE % "<three.h>")
        for three, verdict in (3, "AC"), (33, "WA"):
            self.write("include/three.h", f"#define THREE {three}\n")
            self.expect(verdict, source)

    def test_a_virtual_environment_is_used_without_the_files_around_it(self):
        subprocess.run(["/usr/bin/python3", "-m", "venv", "--without-pip", "env"], check=True,
                       cwd=self.folder)
        (packages,) = self.folder.glob("env/lib/*/site-packages")
        (packages / "three.py").write_text("THREE = 3")
        canary = self.write("env/canary", "4")
        self.put_on_path("env/bin")
        self.expect("AC", self.write("a.py", f"""
            import three
            try:
                print(open({str(canary)!r}).read())
            except OSError:
                print(three.THREE)"""))

    def test_a_wrapper_for_the_compiler_shows_nothing_beside_its_folder(self):
        self.write("course/bin/gcc", '#!/bin/sh\nexec /usr/bin/gcc "$@"\n').chmod(0o755)
        canary = self.write("course/private.h", "#define THREE 3\n")
        self.put_on_path("course/bin")
        self.expect("CE", self.write("a.c", PRINTS_THREE % f'"{canary}"'))

    def test_old_c_passes_a_compiler_that_needs_telling_to_allow_it(self):
        self.write("strict/bin/gcc", """\
            #!/bin/sh
            case "$*" in *-fpermissive*) ;; *) set -- -Werror=implicit-int "$@" ;; esac
            exec /usr/bin/gcc "$@"
            """).chmod(0o755)
        self.put_on_path("strict/bin")
        self.expect("AC", self.write("a.c", 'main() { printf("3"); return 0; }'))

    def test_cpp23_compiles(self):
        self.expect("AC", self.write("a.cpp", """
            #include <cstdio>
            int main() { std::printf("%zu", 3uz); if consteval {} return __cplusplus <= 202002; }
            static_assert(__cplusplus > 202002);"""))

    @unittest.skipUnless(shutil.which("node"), "needs node")
    def test_a_syntax_error_in_a_module_is_a_compile_error(self):
        result = self.expect("CE", self.write("a.js", 'import fs from "fs";\nconsole.log(3\n'))
        self.assertIn("a.js:2", result["message"])

    @unittest.skipUnless(shutil.which("javac"), "needs java")
    def test_java_breaks_a_memory_limit_by_what_it_keeps_and_not_by_garbage(self):
        source = self.write("A.java", """
            class A { public static void main(String[] a) {
              byte[][] rows = new byte[new java.util.Scanner(System.in).nextInt()][];
              for (int i = 0; i < 9000; i++) rows[i % rows.length] = new byte[65536];
              System.out.print(3); } }""")
        for rows, verdict in (2400, "AC"), (5000, "MLE"):
            self.write("sum/1.in", f"{rows}\n")
            self.expect(verdict, source, "--memory-limit", 256, "--time-limit", 20)


class AsSaved(SumTest):
    def test_a_program_prints_the_bytes_that_its_source_has(self):
        source = self.write("a.c", 'main() { puts("짝수"); return 0; }'.encode("cp949"))
        self.write("sum/1.ans", "짝수\n".encode("cp949"))
        self.expect("AC", source)
        self.write("sum/1.ans", "짝수\n")
        (warning,) = self.expect("WA", source)["warnings"]
        self.assertRegex(warning, "a.c, line 1, .* save the file as UTF-8")

    def test_a_carriage_return_alone_ends_a_line(self):
        self.write("lib.py", b"# adds\rTHREE = 3\r")
        self.expect("AC", self.write("a.py", b"# prints\rimport lib\rprint(lib.THREE)\r"))

    def test_the_config_is_read_as_any_other_yaml_file(self):
        self.write("config/gauntlet/config.yaml", "version: 1\rcache_mib:\u00a0500\r".encode())
        self.expect("AC", self.write("a.py", "print(3)"))
        self.write("config/gauntlet/config.yaml", "version: 1\ncache_mib: 5\ncache_mib: 9\n")
        self.assertIn("given twice", self.gauntlet("grade", "sum", "a.py", status=2).stderr)


class NotTheProgram(SumTest):
    def test_unit_tests_are_left_out(self):
        for name, text in {
                "1/total.py": "def add(): return 3\nif __name__ == '__main__': print(add())",
                "1/test_total.py": "from total import add\nassert add() == 3",
                "2/total.c": PRINTS_THREE % '"three.h"', "2/three.h": "#define THREE 3",
                "2/check.c": "#include <gtest/gtest.h>\nint main() {}",
                "3/test.py": "import helper\ninput()\nprint(helper.THREE)",
                "3/helper.py": "THREE = int('3')"}.items():
            self.write("class/" + name, text)
        self.assertEqual(self.verdicts("class"), ["AC"] * 3)

    def test_a_function_for_a_site_to_call_is_told_so(self):
        for name, text in {"a.py": "def solution(a, b):\n    return a + b\n",
                           "a.cpp": "class Solution { public: int add(vector<int>& a); };",
                           "a.c": "int solution(int a, int b) { return a + b; }"}.items():
            with self.subTest(name):
                self.assertIn("Programmers", self.expect("CE", self.write(name, text))["message"])
        self.expect("AC", self.write("b.py", "def solution():\n    print(3)\nsolution()\n"))


if __name__ == "__main__":
    unittest.main()
