"""Every language, as people really save their files, through `gauntlet try`."""

import os
import shutil
import subprocess
import unittest

from harness import GAUNTLET, GauntletTest

# A room with one free cell: the answer is 1, which is the first number less two.
ROOM = "3 3\n1 1 0\n1 1 1\n1 0 1\n1 1 1\n"
C = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", n - 2); }\n'
PYTHON = "print(int(input().split()[0]) - 2)\n"
# For each language: its tool, its extension, how a comment starts, and a right program.
LANGUAGES = {
    "c": ("gcc", ".c", "//", C),
    "cpp": ("g++", ".cpp", "//", C),
    "python": ("python3", ".py", "#", PYTHON),
    "pypy": ("pypy3", ".py", "#", PYTHON),
    "java": ("javac", ".java", "//", """class A { public static void main(String[] a) {
        System.out.println(new java.util.Scanner(System.in).nextInt() - 2); } }\n"""),
    "javascript": ("node", ".js", "//",
                   "console.log(parseInt(require('fs').readFileSync(0, 'utf8')) - 2);\n"),
    "rust": ("rustc", ".rs", "//", """fn main() { let mut s = String::new();
        std::io::stdin().read_line(&mut s).unwrap(); println!("{}", s.as_bytes()[0] - 50); }\n"""),
}


def needs(language):
    return unittest.skipUnless(shutil.which(LANGUAGES[language][0]), f"needs {language}")


class LanguageTest(GauntletTest):
    def setUp(self):
        super().setUp()
        self.write("room.in", ROOM)

    def installed(self):
        """The name, extension, comment and right program of each language on this machine."""
        return [(name, *row) for name, (tool, *row) in LANGUAGES.items()
                if shutil.which(tool, path=self.env["PATH"])]

    def assert_verdict(self, verdict, path, *options):
        result = self.submission("try", "vacuum", path, "room.in", *options, status=None)
        self.assertEqual(result["verdict"], verdict, result)
        return result

    def refusal(self, status, path, *options):
        done = self.gauntlet("try", "vacuum", path, "room.in", *options, status=status)
        return done.stdout + done.stderr

    def sandbox_levels(self):
        self.write("one.py", "print(1)")
        levels = [level for level in ("jail", "restricted") if self.gauntlet(
            "try", "vacuum", "one.py", "room.in", "--sandbox", level, status=None).returncode == 0]
        self.assertTrue(levels)
        return levels

    def configure(self, row):
        self.write("config/gauntlet/config.yaml", f"version: 1\nlanguages:\n  {row}\n")


class RealFiles(LanguageTest):
    def test_each_language_reads_a_korean_named_file_in_cp949_with_crlf(self):
        for language, extension, comment, source in self.installed():
            with self.subTest(language):
                text = f"{comment} 뱀 똠방각하\n{source}".replace("\n", "\r\n")
                path = self.write(f"-로봇\u2005청소기 (1){extension}", text.encode("cp949"))
                result = self.assert_verdict("AC", path, "--language", language)
                self.assertEqual(result["language"], language)

    def test_a_byte_order_mark_and_utf16_are_read(self):
        for encoding in ("utf-8-sig", "utf-16"):
            for language in ("c", "python"):
                with self.subTest(encoding=encoding, language=language):
                    _, extension, _, source = LANGUAGES[language]
                    self.assert_verdict("AC", self.write("a" + extension, source.encode(encoding)))

    def test_python_may_declare_its_encoding_quit_and_be_named_like_a_module(self):
        source = "# coding: cp949\nimport random\nprint(len('뱀') * random.randint(1, 1))\nquit()\n"
        self.assert_verdict("AC", self.write("random.py", source.encode("cp949")))

    @needs("java")
    def test_java_may_have_a_package_any_class_name_and_call_exit(self):
        self.assert_verdict("AC", self.write("다른 이름.java", """
            package 백준.gold;
            class Helper { public static void main(String[] a) { System.out.println(0); } }
            public class 청소기 {
              public static void main(String[] a) { System.out.println(1); System.exit(0); }
            }"""))

    @needs("javascript")
    def test_node_may_read_its_input_in_each_usual_way(self):
        for source in ("'/dev/stdin'", "0", "'dev/stdin'", "'./dev/stdin'"):
            with self.subTest(source):
                self.assert_verdict("AC", self.write("a.js", f"""
                    console.log(parseInt(require('fs').readFileSync({source}, 'utf8')) - 2);"""))
        self.assert_verdict("AC", self.write("a.mjs", """
            import readline from 'readline';
            readline.createInterface({input: process.stdin})
                .once('line', line => console.log(parseInt(line) - 2));"""))

    def test_cpp_that_only_an_older_standard_accepts_compiles_with_the_judges_macros(self):
        self.assert_verdict("AC", self.write("a.cpp", """
            #include <cstdio>
            int main() { int concept = ONLINE_JUDGE * BOJ; std::printf("%d", concept); }"""))

    def test_a_first_line_names_the_language_of_a_file_without_extension(self):
        python = self.write("solve", "#!/usr/bin/env python3\nprint(1)\n")
        self.assertEqual(self.assert_verdict("AC", python)["language"], "python")
        script = self.write("run", b"#!/bin/sh\r\nhead -c 1 | tr 3 1\r\n")
        script.chmod(0o755)
        self.assertEqual(self.assert_verdict("AC", script)["language"], "script")


class Folders(LanguageTest):
    def check_folder(self, files):
        for name, text in files.items():
            self.write("project/" + name, text)
        return self.assert_verdict("AC", "project")["warnings"]

    def test_c_and_cpp_units_are_linked_together(self):
        self.check_folder({
            "main.cpp": '#include <cstdio>\n#include "lib/one.h"\n#include "inlined.cpp"\n'
                        'int main() { std::printf("%d", one() + zero()); }',
            "inlined.cpp": "int zero() { return 0; }",
            "lib/one.h": "int one();", "lib/one.c": "int one() { return 1; }",
            "__MACOSX/._main.cpp": "\0", "notes.txt": "not a source"})

    def test_older_copies_and_an_editors_scraps_are_left_out_of_a_c_program(self):
        warnings = self.check_folder({
            "main.c": '#include <stdio.h>\nint one();\nint main() { printf("%d", one()); }',
            "one.c": "int one() { return 1; }  // main() calls it\n"
                     "#ifdef TEST\nint main() {}\n#endif",
            "main_old.c": "int main() {}", "tempCodeRunnerFile.c": "one(",
            "old/main.c": "int main() {}", "old/one.c": "int one() { return 2; }"})
        self.assertEqual(warnings, ["Chose main.c, not main_old.c, old/main.c."])

    def test_a_virtual_environment_is_no_part_of_the_program(self):
        self.assertEqual(self.check_folder({"solve.py": PYTHON, "env/pyvenv.cfg": "",
                                            "env/lib/index.js": ""}), [])

    def test_an_executable_is_found_beside_a_report(self):
        self.write("a.c", C)
        self.write("project/report.txt", "done")
        subprocess.run(["gcc", "-o", "project/a.out", "a.c"], cwd=self.folder, check=True)
        self.assert_verdict("AC", "project")

    def test_programs_that_are_as_likely_are_refused_by_name(self):
        for folder, names in [("twins", ["a.py", "b.py"]), ("mixed", ["make.py", "src/main.js"])]:
            for name in names:
                self.write(f"{folder}/{name}", "import array")
            refusal = self.gauntlet("try", "vacuum", folder, "room.in", status=2).stderr
            self.assertIn("several programs: " + ", ".join(names), refusal)

    @needs("java")
    def test_java_takes_the_file_that_is_named_after_its_class(self):
        source = "public class V { public static void main(String[] a) { System.out.print(%d); } }"
        self.assertEqual(self.check_folder({"V.java": source % 1, "Old.java": source % 2}),
                         ["Chose V.java, not Old.java."])

    def test_python_starts_at_the_file_that_no_other_imports(self):
        self.check_folder({"a.py": "ONE = 1", "b.py": "from a import ONE\nprint(ONE)"})

    @needs("java")
    def test_java_starts_at_the_class_with_main(self):
        self.check_folder({
            "src/p/A.java": "package p; public class A { static int one = 1; }",
            "src/p/B.java": "package p; public class B {"
                            " public static void main(String[] a) { System.out.print(A.one); } }"})

    @needs("javascript")
    def test_node_requires_its_modules(self):
        self.check_folder({"a.js": "exports.one = 1;", "b.js": "console.log(require('./a').one);"})

    @needs("rust")
    def test_rust_finds_its_modules(self):
        self.check_folder({"src/a.rs": "pub const ONE: i32 = 1;",
                           "src/main.rs": 'mod a; fn main() { println!("{}", a::ONE); }'})


class CompileErrors(LanguageTest):
    def test_each_language_names_the_users_file_and_line(self):
        for language, extension, comment, _ in self.installed():
            with self.subTest(language):
                path = self.write("내 풀이" + extension, f"{comment}\n{comment}\n)(\n")
                message = self.assert_verdict("CE", path, "--language", language)["message"]
                self.assertRegex(message, rf'내 풀이\{extension}(:|", line )3')
                self.assertNotIn("gauntlet-", message)

    @needs("java")
    def test_java_without_main_is_told_so(self):
        result = self.assert_verdict("CE", self.write("A.java", "class A {}"))
        self.assertIn("void main", result["message"])

    def test_a_flood_of_errors_is_cut_short(self):
        path = self.write("a.c", "".join(f"#warning {n}\n" for n in range(300)) + "#error end\n")
        self.assertLess(len(self.assert_verdict("CE", path)["message"]), 5000)

    def test_a_compiler_that_does_not_finish_is_stopped(self):
        self.configure("c: {compile_seconds: 1}")
        macros = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(29))
        path = self.write("a.c", f"#define M0\n{macros}M29\nint main() {{}}")
        self.assertIn("The compiler", self.assert_verdict("CE", path)["message"])

    def test_a_compiler_cannot_read_a_private_file(self):
        canary = self.write("canary.h", "#error the canary was read\n")
        path = self.write("a.c", f'#include "{canary}"\nint main() {{}}')
        self.assertNotIn("was read", self.assert_verdict("CE", path)["message"])

    def test_a_header_beside_one_of_several_files_gets_a_hint(self):
        self.write("mine.h", "int x;")
        path = self.write("a.c", '#include "mine.h"\nint main() {}')
        report = self.report("grade", "vacuum", path, self.write("b.c", ")"), status=1)
        self.assertIn("pass the folder", report["submissions"][0]["message"])


class NotPrograms(LanguageTest):
    def compiled(self, name, source, *flags):
        subprocess.run(["gcc", "-xc", "-", "-o", name, *flags], input=source.encode(),
                       cwd=self.folder, check=True)
        return self.folder / name

    def test_a_binary_is_run_as_it_is(self):
        path = self.compiled("a.out", C)
        self.assertEqual(self.assert_verdict("AC", path)["language"], "binary")

    def test_each_file_that_cannot_run_gets_its_cause_and_cure(self):
        binary = self.compiled("good", C).read_bytes()
        self.write("folder/notes.txt", "nothing")
        for name, content, expected in [
                ("absent.cpp", None, "does not exist"),
                ("empty.cpp", b"", "is empty"),
                ("blank.py", b"\xef\xbb\xbf \r\n", "is empty"),
                ("folder", None, "without source files"),
                ("a.exe", b"MZ\x90\0\3\0", "Windows.*source file"),
                ("mac", b"\xcf\xfa\xed\xfe\7\0\0\1", "macOS.*source file"),
                ("Main.class", b"\xca\xfe\xba\xbe\0\0\0\x3d", "Java class"),
                ("plain", binary, r"chmod \+x"),
                ("half", binary[:3000], "cut short"),
                ("vax", binary[:18] + b"\x4b\0" + binary[20:], "another kind of processor"),
                ("a.txt", b"print(1)", "--language")]:
            with self.subTest(name):
                if content is not None:
                    self.write(name, content)
                self.assertRegex(self.refusal(2, name), expected)

    def test_a_missing_shared_library_is_named(self):
        self.compiled("libgone.so", "int gone() { return 0; }", "-shared", "-fPIC")
        path = self.compiled("a.out", "int gone(); int main() { return gone(); }", "-L.", "-lgone")
        self.assertRegex(self.refusal(2, path), "libgone.so.*-static")


class Tools(LanguageTest):
    def test_a_missing_compiler_is_a_judge_error_that_names_the_package(self):
        self.configure("c: {compile: 'no-such-cc {sources}', package: some-cc}")
        self.assertRegex(self.refusal(3, self.write("a.c", C)), "no-such-cc.*install some-cc")

    def test_a_compiler_that_rejects_everything_is_not_the_programs_fault(self):
        self.configure("c: {compile: 'gcc -o program {sources} -lgone'}")
        self.assertRegex(self.refusal(3, self.write("a.c", C)), "(?s)gone.*install gcc")

    def install_shim(self, answer):
        home = self.folder / "home"
        self.write("home/shims/python3", f"#!/bin/sh\necho {answer}\n").chmod(0o755)
        home.chmod(0o700)
        self.env.update(HOME=str(home), PATH=f"{home}/shims:/usr/bin:/bin")

    def test_a_tool_behind_a_shim_runs_without_the_rest_of_the_home_folder(self):
        real = self.folder / "home/versions/3/bin/python3"
        real.parent.mkdir(parents=True)
        shutil.copy("/usr/bin/python3", real)
        self.install_shim(real)
        canary = self.write("home/canary", "2")
        path = self.write("a.py", f"""
            import sys
            print(sys.executable, file=sys.stderr)
            try:
                print(open({str(canary)!r}).read())
            except OSError:
                print(1)""")
        for level in self.sandbox_levels():
            with self.subTest(level):
                done = self.gauntlet("try", "vacuum", path, "room.in", "--sandbox", level)
                self.assertIn(str(real), done.stdout)

    def test_a_shim_that_leads_nowhere_gives_way_to_the_systems_tool(self):
        self.install_shim("no version is set")
        self.assert_verdict("AC", self.write("a.py", "print(1)"))

    def cache_entries(self):
        return {file: file.stat().st_ino for file in self.folder.glob("cache/gauntlet/*/*")}

    def test_a_build_comes_from_the_cache_unless_it_is_damaged_or_edited(self):
        self.env["XDG_CACHE_HOME"] = str(self.folder / "cache")
        source = "#include <stdio.h>\nint main() { puts(\"%d\"); }"
        self.assert_verdict("AC", self.write("a.c", source % 1))
        entries = self.cache_entries()
        self.assert_verdict("AC", self.write("renamed.c", source % 1))
        self.assertEqual(self.cache_entries(), entries)
        with open(max(entries, key=os.path.getsize), "r+b") as damaged:
            damaged.write(b"junk")
        self.assert_verdict("AC", "a.c")
        self.assert_verdict("WA", self.write("a.c", source % 2))


class Config(LanguageTest):
    def test_a_user_adds_a_language(self):
        self.configure("perl: {extensions: .pl, compile: 'perl -c {main}', run: 'perl {main}'}")
        result = self.assert_verdict("AC", self.write("a.pl", "print <STDIN> - 2;"))
        self.assertEqual(result["language"], "perl")
        self.assert_verdict("CE", self.write("b.pl", "print (;"))

    def test_a_mistake_in_the_file_gets_its_line(self):
        path = self.write("a.py", "print(1)")
        for text, expected in [
                ("languages: {}", "line 1: .*version: 1"),
                ("version: 2", "only version 1"),
                ("version: 1\nlanguages:\n  zig:\n    runn: x", "line 4: .*Use 'run'"),
                ("version: 1\nlanguages:\n  zig: {run: 'zig {mian}'}", r"line 3: run: \{mian\}"),
                ("version: 1\ncache_mib: -1", "line 2: .*a number from 0"),
                ("version: 1\nlanguages: [", "config.yaml, line")]:
            with self.subTest(text):
                self.write("config/gauntlet/config.yaml", text)
                self.assertRegex(self.refusal(2, path), expected)

    def test_a_mistyped_language_gets_a_suggestion(self):
        path = self.write("a.py", "print(1)")
        self.assertIn("Did you mean 'cpp'", self.refusal(2, path, "--language", "c++17"))


class EachLevel(LanguageTest):
    def test_each_language_compiles_and_runs(self):
        for level in self.sandbox_levels():
            self.env["XDG_CACHE_HOME"] = str(self.folder / level)
            for language, extension, _, source in self.installed():
                with self.subTest(level=level, language=language):
                    self.assert_verdict("AC", self.write("a" + extension, source),
                                        "--language", language, "--sandbox", level)


@unittest.skipUnless(os.geteuid() == 0, "the other tests already run as an ordinary user")
class AsAnOrdinaryUser(EachLevel, Tools):
    USER = 61234

    def setUp(self):
        super().setUp()
        shutil.copy(GAUNTLET, self.folder)
        self.env.update(HOME=str(self.folder), XDG_CACHE_HOME=str(self.folder / "cache"),
                        PATH="/usr/bin:/bin")

    def gauntlet(self, *words, status=0):
        for path in [self.folder, *self.folder.rglob("*")]:
            os.chown(path, self.USER, self.USER)
        done = subprocess.run(["./gauntlet", *map(str, words)], cwd=self.folder, env=self.env,
                              user=self.USER, group=self.USER, extra_groups=[], timeout=600,
                              capture_output=True, encoding="utf-8")
        if status is not None:
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done


if __name__ == "__main__":
    unittest.main()
