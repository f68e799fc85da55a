"""A format and a reference are a whole problem."""

import re
import shlex
import unittest

from harness import ROOT
from own_problems import DOUBLE, FORMAT, SQUARE, OwnProblemTest

FIXTURES = ROOT / "runner/load/fixtures"


class WalkThroughTest(OwnProblemTest):
    def test_the_commands_in_the_docs_print_what_the_docs_show(self):
        page = (ROOT / "docs/own-problems.md").read_text()
        commands = 0
        for language, block in re.findall(r"^```(\w+)\n(.*?)^```", page, re.M | re.S):
            if language != "console":
                continue
            for step in re.split(r"^\$ ", block, flags=re.M)[1:]:
                command, *shown = step.splitlines()
                if saved := re.fullmatch(r"cat > (\S+) <<'EOF'", command):
                    self.write(saved[1], "\n".join(shown[:-1]) + "\n")
                    continue
                program, *words = shlex.split(command)
                self.assertEqual(program, "gauntlet")
                done = self.gauntlet(*words, status=None)
                lines = [".*" if line == "..." else re.escape(line) + "\n" for line in shown]
                self.assertRegex(done.stdout, re.compile(rf"\A{''.join(lines)}\Z", re.S), command)
                commands += 1
        self.assertGreaterEqual(commands, 4)


class PlantedBugTest(OwnProblemTest):
    def shrunk(self, name):
        """The lines of the counterexample that a search ends on."""
        problem = FIXTURES / name
        result = self.submission("fuzz", problem, problem / "planted.py", "--seed", 1,
                                 "--runs", 1000, status=1)
        (found,) = result["counterexamples"]
        self.assertEqual(found["verdict"], "WA")
        self.assertEqual((self.folder / found["saved_as"]).read_text(), found["input"])
        return found["input"].splitlines()

    def test_state_left_from_an_earlier_array_takes_two_arrays_of_one_number(self):
        count, first_size, first, second_size, second = self.shrunk("array")
        self.assertEqual((count, first_size, second_size, first), ("2", "1", "1", second))

    def test_an_overlap_takes_three_like_letters_and_two(self):
        self.assertEqual(self.shrunk("strings"), ["aaa", "aa"])

    def test_an_island_counted_twice_takes_two_rows_and_columns(self):
        self.assertEqual(self.shrunk("grid"), ["2 2", ".#", "##"])

    def test_a_path_that_bends_at_the_root_takes_three_vertices(self):
        size, *edges = self.shrunk("tree")
        self.assertEqual(size, "3")
        self.assertCountEqual(" ".join(edges).split(), ["1", "1", "2", "3"])

    def test_a_position_used_twice_takes_two_numbers(self):
        head, values = self.shrunk("pair")
        self.assertEqual(head, "2 2")
        self.assertIn("1", values.split())

    def test_another_right_answer_is_never_accused(self):
        problem = FIXTURES / "pair"
        self.gauntlet("fuzz", problem, problem / "backwards.py", "--seed", 1, "--runs", 30)


class FiveMinutePathTest(OwnProblemTest):
    def own(self, **files):
        return self.problem({"input.format": FORMAT, "reference.py": DOUBLE, **files})

    def test_solve_validate_generate_and_proptest_need_nothing_more(self):
        own = self.own()
        self.assertEqual(self.gauntlet("solve", own, stdin="\ufeff21 \r\n").stdout, "42\n")
        self.gauntlet("validate", own, self.write("legal", "100\n"))
        self.assertIn("1..100", self.complaint("validate", own, self.write("big", "101"), status=1))
        self.gauntlet("generate", own, "--out", "made", "--count", 3)
        inputs = sorted((self.folder / "made").glob("*.in"))
        self.assertEqual([int(path.with_suffix(".ans").read_text()) for path in inputs],
                         [2 * int(path.read_text()) for path in inputs])
        self.assertEqual(len(inputs), 3)
        self.gauntlet("proptest", own, self.write("right.py", DOUBLE), "--runs", 3)
        self.gauntlet("proptest", own, self.write("wrong.py", SQUARE), "--runs", 10, status=1)

    def test_grade_runs_stored_cases_first_and_then_both_bounds(self):
        own = self.own(**{"input.format": "N: 1..3\n", "tests/a.in": "2\n"})
        verdicts = self.verdicts(own, SQUARE)
        self.assertEqual(next(iter(verdicts.items())), ("tests/a", "AC"))
        self.assertEqual(list(verdicts.values()).count("WA"), 2)

    def test_a_compiled_copy_beside_the_reference_is_passed_over(self):
        own = self.problem({"reference": b"\x7fELF", "reference.c": """
            #include <stdio.h>
            int main(void) { int n; return scanf("%d", &n) != 1 || printf("%d\\n", 2 * n) < 0; }
            """})
        self.assertEqual(self.gauntlet("solve", own, stdin="4\n").stdout, "8\n")

    def test_two_references_are_refused_until_one_is_chosen(self):
        own = self.own(**{"reference.js": "console.log(0)"})
        self.assertIn("both reference.js and reference.py", self.complaint("solve", own))
        self.write("own/gauntlet.yaml", "reference: reference.py\n")
        self.assertEqual(self.gauntlet("solve", own, stdin="4\n").stdout, "8\n")

    def test_a_mistake_in_the_format_gets_its_file_line_and_column(self):
        own = self.own(**{"input.format": "N: 1..9\na[M]: 1..9\n"})
        self.assertIn("own/input.format, line 2, column 3", self.complaint("solve", own))

    def test_a_crashing_reference_is_a_judge_error_that_shows_the_input(self):
        own = self.own(**{"input.format": "N: 76..77\n",
                          "reference.py": "1 // (int(input()) - 77)"})
        said = self.complaint("fuzz", own, self.write("quiet.py", "pass"), "--runs", 20, status=3)
        self.assertRegex(said, r"(?s)the reference \(reference.py\) exited.*ZeroDivision.* 77\n")

    def test_a_slow_reference_is_a_judge_error_that_shows_the_input(self):
        own = self.own(**{"reference.py": "while True: pass",
                          "gauntlet.yaml": "reference_time_limit: 0.1"})
        self.assertRegex(self.complaint("solve", own, stdin="58\n", status=3),
                         r"(?s) 58\n.*reference_time_limit")

    def test_settings_give_limits_and_a_tolerance(self):
        own = self.problem({"1.in": "1\n", "1.ans": "2\n", "gauntlet.yaml": """
            version: 1
            time_limit: 1.5
            memory_limit: 64
            language_allowances: no
            tolerance: 1e-3
            """})
        result = self.submission("grade", own, self.write("near.py", "print(2.0001)"))
        self.assertEqual((result["limits"]["time_ms"], result["limits"]["memory_kib"]),
                         (1500, 65536))

    def test_bad_settings_are_refused_with_their_line(self):
        laughs = "a0: &a0 [x, x]\n" + "".join(
            f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}, *a{n}]\n" for n in range(25))
        for text, reason in [
            ("version: 2", "line 1: version: this gauntlet reads version 1"),
            ("version: 1\ntimelimit: 1", "line 2: timelimit: no such key. Use 'time_limit'"),
            ("time_limit: 2s", "with no unit"),
            ("time_limit:2", "space after the colon"),
            ("title: a\ntitle: b", "given twice"),
            ("compare: [", "not YAML"),
            ("reference: ../other.py", "inside the problem's folder"),
            ("checker: absent.py", "own/absent.py is not there"),
            ("title: " + "[" * 40 + "]" * 40, "nested more than 32 deep"),
            (laughs, "once its aliases are expanded"),
        ]:
            with self.subTest(reason):
                self.assertIn(reason, self.complaint("solve", self.own(**{"gauntlet.yaml": text})))

    def test_what_is_no_problem_is_refused(self):
        self.assertIn("gauntlet init", self.complaint("solve", self.problem({"notes.txt": "hi"})))
        self.assertIn("PROBLEM comes first", self.complaint("solve", "own/notes.txt"))


class InitTest(OwnProblemTest):
    def test_init_keeps_other_files_and_overwrites_none(self):
        mine = self.write("new/attempt.py", "mine")
        self.assertIn("attempt.py is in the way", self.complaint("init", "new"))
        self.assertEqual(list(mine.parent.iterdir()), [mine])
        mine = mine.rename(mine.with_name("mine.py"))
        self.assertIn("new/input.format", self.report("init", "new")["files"])
        self.assertEqual(mine.read_text(), "mine")
        self.assertIn("a problem already", self.complaint("init", "new"))
        self.assertIn("mine.py is in the way", self.complaint("init", "new/mine.py"))

    def test_each_line_that_the_example_suggests_is_a_legal_format(self):
        self.gauntlet("init", "new")
        path = self.folder / "new/input.format"
        hints = [re.split(r"(?<=\S)  ", line[4:])[0] for line in path.read_text().splitlines()
                 if line.startswith("#   ")]
        self.assertGreater(len(hints), 5)
        path.write_text(path.read_text() + "\n".join(hints))
        self.gauntlet("generate", "new", "--out", "made", "--count", 2)


if __name__ == "__main__":
    unittest.main()
