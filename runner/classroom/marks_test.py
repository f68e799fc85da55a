"""Marks to hand in, feedback to hand out, and regrading."""

import csv
import io
import unittest
import zipfile

from harness import GauntletTest

RIGHT = "print(sum(map(int, input().split())))\n"
SMALL_ONLY = "print(sum(map(int, input().split())) % 1000)\n"
BLABS = "line = input()\nprint(line)\nraise ValueError(line)\n"
TESTS = {"sample1": (1, 2), "easy1": (345, 21), "easy2": (217, 406),
         "hard1": (7310582, 9046113), "hard2": (5120934, 6671028)}
PROGRAMS = {
    "main.py": RIGHT,
    "main.js": 'const [a, b] = require("fs").readFileSync(0, "utf8").split(" ");\n'
               "console.log(+a + +b);",
    "main.c": '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b);\n'
              'printf("%d\\n", (a + b) % 1000); }',
    "main.cpp": "int main( {"}


class MarksTest(GauntletTest):
    def setUp(self):
        super().setUp()
        for name, (a, b) in TESTS.items():
            self.write(f"hw/{name}.in", f"{a} {b}\n")
            self.write(f"hw/{name}.ans", f"{a + b}\n")

    def write_class(self, **programs):
        for name, source in programs.items():
            self.write(f"class/{name}/main.py", source)

    def by_name(self, *words, field="score", status=1):
        report = self.report("grade", "hw", "class", *words, status=status)
        return {result["name"]: result[field] for result in report["submissions"]}


class Marks(MarksTest):
    def test_generated_cases_are_beside_the_mark_unless_asked_for(self):
        self.write("hw/reference.py", RIGHT)
        self.write("hw/input.format", "a: 0..9999999, b: 0..9999999\n")
        self.write_class(kim=f"a, b = map(int, input().split())\n"
                             f"print(a + b if (a, b) in {list(TESTS.values())} else -1)")
        self.assertEqual(self.by_name("--all", "--state", "state"), {"kim": 100})
        table = self.gauntlet("grade", "hw", "class", "--all", "--state", "state", status=1).stdout
        self.assertRegex(table, r"5/5 .*100.*generated cases, which are no part of the mark")
        self.assertLess(self.by_name("--all", "--count-generated", "--state", "state")["kim"], 50)

    def test_patterns_give_points_and_the_csv_has_a_column_for_each_group(self):
        self.write("hw/gauntlet.yaml", """
            points:
              sample*: 0
              easy*: 1.5
              hard*: {all: 7, require_pass: easy*}
        """)
        self.write_class(kim=RIGHT, lee=SMALL_ONLY, park=f"print({sum(TESTS['hard1'])})", yoon="(")
        self.assertEqual(self.by_name("--csv", "a.csv", field="points"),
                         {"kim": 10, "lee": 3, "park": 0, "yoon": 0})
        lee = list(csv.DictReader(io.StringIO((self.folder / "a.csv").read_text())))[1]
        keys = ("score", "max_points", "group easy*", "group hard*")
        self.assertEqual([lee[key] for key in keys], ["30.00", "10", "3", "0"])

    def test_a_test_with_no_points_or_a_pattern_with_no_test_is_refused(self):
        self.write_class(kim=RIGHT)
        for points, reason in [("{easy*: 1, hard*: 2}", "sample1"), ("{eazy*: 1}", "eazy")]:
            self.write("hw/gauntlet.yaml", f"points: {points}\n")
            self.assertIn(reason, self.report("grade", "hw", "class", status=2)["error"])

    def test_the_assignment_adds_a_driver_and_a_data_file(self):
        self.write("hw/gauntlet.yaml", "provided_files: [given/run.py]\ndata_files: [zero.txt]\n"
                                       "entry: adder.py\n")
        self.write("hw/zero.txt", "0")
        self.write("hw/given/run.py", "import adder\nzero = int(open('zero.txt').read())\n"
                                      "print(zero + adder.add(*map(int, input().split())))")
        self.write("hw/reference.py", "def add(a, b): return a + b")
        self.write("class/kim/adder.py", "def add(a, b): return a + b")
        self.write("class/lee.py", "def add(a, b): return a - b")
        self.assertEqual(self.by_name(field="verdict"), {"kim": "AC", "lee.py": "WA"})

    def test_a_starter_that_passes_more_tests_does_not_displace_a_better_mark(self):
        self.write("hw/gauntlet.yaml", "points: {sample*: 0, easy*: 0, hard*: 5}\n")
        self.write_class(kim=SMALL_ONLY, lee=SMALL_ONLY, park=SMALL_ONLY)
        self.write("class/kim/mine.py", "a, b = map(int, input().split())\n"
                                        "print(a + b if a > 999 else 0)\n")
        self.assertEqual(self.by_name("--all"), {"kim": 100, "lee": 0, "park": 0})

    def test_an_untouched_starter_file_is_not_the_program(self):
        self.write_class(kim="print(0)\n", lee="print(0)\n", park=RIGHT, yoon=RIGHT)
        self.write("class/kim/mine.py", RIGHT + "# kim\n")
        self.write("class/park/scratch.py", "print(1)")
        self.assertEqual(self.by_name(field="verdict"),
                         {"kim": "AC", "lee": "WA", "park": "AC", "yoon": "AC"})

    def test_a_language_applies_only_to_those_whom_it_can_mean(self):
        self.write("class/kim.py", RIGHT)
        self.write("class/lee.c", PROGRAMS["main.c"])
        self.assertEqual(self.by_name("--language", "cpp", field="language"),
                         {"kim.py": "python", "lee.c": "cpp"})

    def test_a_wrong_answer_file_is_doubted_and_copies_are_named(self):
        self.write_class(kim=RIGHT, lee=RIGHT, park=RIGHT + "#", yoon=SMALL_ONLY)
        self.assertEqual(self.report("grade", "hw", "class", "--all", status=1)["doubts"], [])
        self.write("hw/easy2.ans", "632\n")
        text = self.gauntlet("grade", "hw", "class", "--all", status=1).stdout
        self.assertRegex(text, r"(?s)Check test easy2: 3 of the 3.*byte: kim; lee\n.*Verdict")

    def test_try_runs_an_input_with_no_reference_and_claims_nothing(self):
        self.write("a.py", SMALL_ONLY)
        shown = self.gauntlet("try", "hw", "a.py", stdin="1000 7\n").stdout
        self.assertRegex(shown, r"got +7")
        self.assertNotIn("Accepted", shown)
        self.gauntlet("try", "hw", "a.py", "hw/hard1.in", status=1)


class Feedback(MarksTest):
    def pages(self, *words):
        self.gauntlet("grade", "hw", "class", "--feedback", "pages", *words, status=1)
        return {page.stem: page.read_text() for page in self.folder.glob("pages/*")}

    def test_no_page_shows_a_secret_test_or_a_classmate(self):
        self.write_class(kimminsu=RIGHT, leejiwoo=RIGHT, parkseojun=SMALL_ONLY,
                         yoonhana="if len(line := input()) > 3: raise ValueError(line)\nprint(3)",
                         choiyuna=BLABS)
        secrets = [text for name, (a, b) in TESTS.items() if name != "sample1"
                   for text in (f"{a} {b}", *([str(a), str(a + b)] if a > 1000 else []))]
        for with_reference in (False, True):
            pages = self.pages()
            self.assertEqual(len(pages), 5)
            for name, page in pages.items():
                self.assertEqual([word for word in [*secrets, *pages] if word in page], [name])
            self.assertEqual('"input":"' in pages["parkseojun"], with_reference)
            self.write("hw/reference.py", RIGHT)
            self.write("hw/input.format", "a: 0..9999999, b: 0..9999999\n")
        self.assertIn('"score":60', pages["parkseojun"])

    def test_the_teacher_may_show_the_tests_and_an_edited_page_is_kept(self):
        self.write_class(kim=SMALL_ONLY, lee=RIGHT)
        page = self.pages("--show-tests")["kim"]
        self.assertIn("7310582 9046113", page)
        self.write("pages/kim.html", (page + "<p>Well tried.").encode())
        self.gauntlet("grade", "hw", "class", "--feedback", "pages", status=2)


class Gradebooks(MarksTest):
    SITES = {
        "Student {0}_{0}_assignsubmission_file_/{1}": (
            'Identifier,"Full name",Status,Grade,"Maximum Grade"\n',
            '"Participant {0}","Student {0}",Submitted,{1},20.00\n'),
        "student{0}_{0}_90{0}_{1}": (
            "Student,ID,Section,hw (77),Quiz (78),Current Score\n"
            "    Points Possible,,,20.00,5.00,(read only)\n",
            '"{0}, Student",{0},A,{1},4.00,80.00\n'),
        "hw_s{0}_attempt_2024-03-01-10-20-30_{1}": (
            "Last Name,First Name,Username,Total [Total Pts: up to 20 Score] |1,"
            "Week 3 [Total Pts: 20 Score] |2\n",
            "{0},Student,s{0},,{1}\n")}

    def test_a_class_of_30_goes_from_each_sites_exports_to_marks_and_pages(self):
        files = list(PROGRAMS)
        for site, (entry, (header, row)) in enumerate(self.SITES.items()):
            with zipfile.ZipFile(self.folder / "class.zip", "w") as archive:
                for id in range(100, 130):
                    archive.writestr(entry.format(id, files[id % 4]), PROGRAMS[files[id % 4]])
            blank = header + "".join(row.format(id, "") for id in range(101, 131))
            self.write(f"{site}.csv", blank.encode())
            report = self.report("grade", "hw", "class.zip", "--gradebook", f"{site}.csv",
                                 "--feedback", site, "--no-explain", status=1)
            marks = "".join(row.format(id, [20, 20, 12, 0][id % 4]) for id in range(101, 130))
            filled = (self.folder / f"{site}-filled.csv").read_text()
            self.assertEqual(list(csv.reader(filled.splitlines())),
                             list(csv.reader((header + marks + row.format(130, "")).splitlines())))
            self.assertEqual((self.folder / f"{site}.csv").read_text(), blank)
            self.assertEqual([len(report["gradebook"][key]) for key in ("no_handin", "not_listed")],
                             [1, 1])
            self.assertEqual(len(list(self.folder.glob(f"{site}/*.html"))), 30)

    def test_a_copy_is_replaced_only_as_gauntlet_left_it(self):
        self.write_class(kim=RIGHT)
        self.write("book.csv", "Username,hw |1\nkim,\n")
        words = ["grade", "hw", "class", "--gradebook", "book.csv"]
        self.gauntlet(*words)
        self.gauntlet(*words)
        self.write("book-filled.csv", "Username,hw |1\nkim,97.25\n")
        self.gauntlet(*words, status=2)
        self.gauntlet(*words, "--force", "--gradebook-out", "./book.csv", status=2)
        self.gauntlet(*words, "--force", "--csv", "./book.csv", status=2)
        self.gauntlet(*words, "--force", "--csv", "./book-filled.csv", status=2)
        self.gauntlet(*words, "--gradebook-out", "./new.csv", "--csv", "new.csv", status=2)


class Regrading(MarksTest):
    def regrade(self, *words):
        report = self.report("grade", "hw", "class", "--all", "--state", "state", *words, status=1)
        return {result["name"]: result for result in report["submissions"]}

    def test_only_a_changed_test_runs_again_and_each_move_is_explained(self):
        self.write_class(kim=RIGHT, lee=SMALL_ONLY)
        self.write("hw/hard1.ans", f"{sum(TESTS['hard1']) % 1000}\n")
        first = self.regrade()
        self.write("hw/hard1.ans", f"{sum(TESTS['hard1'])}\n")
        second = self.regrade()
        self.assertEqual({name: (r["previous_score"], r["score"]) for name, r in second.items()},
                         {"kim": (80, 100), "lee": (80, 60)})
        self.assertEqual(second["lee"]["change"], "test hard1 changed (AC to WA)")
        self.assertEqual([new["name"] for old, new in zip(first["kim"]["cases"],
                                                          second["kim"]["cases"]) if old != new],
                         ["hard1"])
        self.assertEqual(self.regrade()["lee"]["change"], "")

    def test_one_disputed_test_is_run_alone(self):
        self.write("a.py", SMALL_ONLY)
        result = self.submission("grade", "hw", "a.py", "--case", "hard2", status=1)
        self.assertEqual([case["name"] for case in result["cases"]], ["hard2"])
        self.assertIn("hard2", self.report("grade", "hw", "a.py", "--case", "hrad2",
                                           status=2)["error"])

    def test_a_result_that_cannot_be_saved_is_still_reported(self):
        self.write_class(kim=RIGHT, lee=SMALL_ONLY)
        self.regrade()
        for file in self.folder.glob("state/*.result"):
            file.unlink()
            file.mkdir()
        self.assertEqual(self.by_name("--all", "--state", "state", status=3),
                         {"kim": 100, "lee": 60})


if __name__ == "__main__":
    unittest.main()
