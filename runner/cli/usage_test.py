"""What a user meets before any program runs: help, slips of the keyboard, and inputs."""

import json
import unittest

from harness import GauntletTest

COMMANDS = ("grade fuzz try shrink generate proptest solve validate replay problems doctor "
            "init export merge").split()
SNAKE = "6\n3\n3 4\n2 5\n5 3\n3\n3 D\n15 L\n17 D\n"


class Help(GauntletTest):
    def test_every_command_is_listed_and_has_an_example(self):
        overview = self.gauntlet("--help").stdout
        for command in COMMANDS:
            with self.subTest(command):
                self.assertIn(f"\n  {command} ", overview)
                self.assertIn(f"Example:\n  gauntlet {command}",
                              self.gauntlet(command, "--help").stdout)

    def test_the_version_is_one_line(self):
        self.assertRegex(self.gauntlet("--version").stdout, r"\Agauntlet \d+\.\d+\.\d+\n\Z")

    def test_problems_lists_the_three_with_their_scenarios(self):
        problems = self.report("problems")["problems"]
        self.assertEqual([(one["name"], one["number"]) for one in problems],
                         [("robots", "2174"), ("vacuum", "14503"), ("snake", "3190")])
        self.assertIn("tail-chase", self.gauntlet("problems", "3190").stdout)

    def test_doctor_names_a_sandbox_that_it_found_to_work(self):
        report = self.report("doctor")
        self.assertIn(report["sandbox"], [one["name"] for one in report["sandboxes"]
                                          if one["works"]])
        self.assertIn("cpp", [one["name"] for one in report["languages"] if one["works"]])


class WrongCalls(GauntletTest):
    def test_each_is_refused_with_its_cause(self):
        self.write("a.py", "print(1)")
        for words, expected in [
            ("grde snake a.py", "Did you mean 'grade'?"),
            ("grade snkae a.py", "Did you mean 'snake'?"),
            ("fuzz snake a.py --budgt 1", "Did you mean '--budget'?"),
            ("fuzz snake a.py --scenario tailchase", "Did you mean 'tail-chase'?"),
            ("fuzz snake a.py --run 1", "unknown option '--run'"),
            ("fuzz snake a.py --runs -1", "must be a whole number"),
            ("fuzz snake a.py --runs 1 --runs 2", "given twice"),
            ("fuzz snake a.py --time-limit nan", "must be a number"),
            ("fuzz snake a.py --out --json", "--out"),
            ("fuzz snake a.py --out a.py", "must be a folder"),
            ("fuzz snake", "too few arguments"),
            ("grade snake a.py --shard 0/2", "K from 1 to N"),
            ("grade snake --csv a.py", "would overwrite"),
            ("replay snake --html a.py", "would overwrite"),
            ("grade snake a.py --csv out --html ./out", "its own file"),
            ("generate --against a.py snake --out x", "put it last"),
            ("generate snake --out x --runs 5", "--count"),
            ("validate snake a.py missing.txt", "missing.txt"),
            ("grade snake missing.cpp", "missing.cpp"),
            ("solve snake missing.txt", "missing.txt"),
            ("generate snake", "--out DIR"),
        ]:
            with self.subTest(words):
                self.assertIn(expected, self.gauntlet(*words.split(), status=2).stderr)

    def test_with_json_the_refusal_is_a_document_too(self):
        document = json.loads(self.gauntlet("solve", "snkae", "--json", status=2).stdout)
        self.assertEqual((document["schema"], document["status"]), (1, 2))
        self.assertIn("snake", document["error"])


class Inputs(GauntletTest):
    SAVED = {
        "crlf": SNAKE.replace("\n", "\r\n").encode(),
        "bom": SNAKE.encode("utf-8-sig"),
        "utf-16": SNAKE.replace("\n", "\r\n").encode("utf-16"),
        "blank-lines": SNAKE.replace("\n", "\n\n").encode(),
        "tabs": SNAKE.replace(" ", "\t").encode(),
        "trailing-spaces": SNAKE.replace("\n", " \n").encode(),
        "web-page": SNAKE.replace(" ", "\u00a0").encode(),
        "no-final-newline": SNAKE.rstrip().encode(),
        "lower-case": SNAKE.lower().encode(),
    }

    def test_solve_prints_the_answer_alone(self):
        self.assertEqual(self.gauntlet("solve", "snake", stdin=SNAKE).stdout, "9\n")
        self.assertEqual(self.report("solve", "3190", stdin=SNAKE)["answer"], "9\n")

    def test_a_file_gives_one_result_however_it_was_saved_but_strict_names_the_quirk(self):
        self.gauntlet("validate", "snake", self.write("clean", SNAKE), "--strict")
        for name, content in self.SAVED.items():
            with self.subTest(name):
                path = self.write(name, content)
                self.assertEqual(self.gauntlet("solve", "snake", path).stdout, "9\n")
                self.gauntlet("validate", "snake", path)
                self.gauntlet("validate", "snake", path, "--strict", status=1)

    def test_an_illegal_input_gets_its_line_field_and_bound(self):
        self.write("good", SNAKE)
        self.write("bad", SNAKE.replace("2 5", "2 7"))
        good, bad = self.report("validate", "snake", "good", "bad", status=1)["inputs"]
        self.assertEqual((good["legal"], bad["legal"]), (True, False))
        self.assertEqual(bad["violations"][0]["line"], 4)
        self.assertRegex(bad["violations"][0]["message"], r"col\w* is 7.*1\.\.N")

    def test_a_folder_stands_for_the_inputs_below_it(self):
        self.write("tests/deep/1.in", SNAKE)
        self.write("tests/deep/1.ans", "9")
        self.assertEqual(self.gauntlet("validate", "snake", "tests").stdout,
                         "tests/deep/1.in: legal\n")

    def test_solve_refuses_what_is_no_input(self):
        for content in (b"", SNAKE[:12].encode(), bytes(range(256)) * 9):
            done = self.gauntlet("solve", "snake", self.write("input", content), status=1)
            self.assertEqual(done.stdout, "")
            self.assertIn("illegal input", done.stderr)

    def test_an_endless_input_is_refused_by_its_size(self):
        self.assertIn("64 MiB", self.gauntlet("solve", "snake", "/dev/zero", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
