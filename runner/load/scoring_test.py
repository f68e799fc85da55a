"""Points and subtasks in packages. The points expected are worked out from the specifications."""

import unittest

from harness import GauntletTest

# Each case's input is its own name, and a program fails those that it is told to.
CASES = ["sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2"]
HALVES = """
    import sys
    said = input()
    if said == "half":
        open(sys.argv[3] + "FILE", "w").write("0.5")
    sys.exit(43 if said == "no" else 42)
"""


class ScoringTest(GauntletTest):
    def write_package(self, problem, **groups):
        name = "test_group.yaml" if "2025" in problem else "testdata.yaml"
        self.write("p/problem.yaml", problem + "\ntype: scoring\n")
        self.write("p/gauntlet.yaml", "time_limit: 5\n")
        for case in CASES:
            self.write(f"p/data/{case}.in", case + "\n")
            self.write(f"p/data/{case}.ans", "ok\n")
        for group, text in groups.items():
            folder = {"top": ".", "secret": "secret"}.get(group, f"secret/{group}")
            self.write(f"p/data/{folder}/{name}", text)

    def graded(self, says, *words):
        self.write("a.py", f"print({says!r}.get(input(), 'ok'))")
        return self.submission("grade", "p", "a.py", "--no-shrink", "--no-explain", *words,
                               status=None)

    def points(self, *failing):
        return self.graded(dict.fromkeys(failing, "no"))["points"]


class Version2025(ScoringTest):
    VERSION = "problem_format_version: 2025-09"

    def test_groups_are_summed_and_one_that_is_required_must_pass(self):
        self.write_package(self.VERSION, a="max_score: 30",
                           b="max_score: 70\nscore_aggregation: sum\nrequire_pass: secret/a")
        self.assertEqual([self.points(), self.points("sample/1"), self.points("secret/b/1")],
                         [100, 100, 65])
        result = self.graded({"secret/a/1": "no"})
        self.assertEqual([(g["name"], g["points"], g["verdict"]) for g in result["groups"]],
                         [("secret/a", 0, "WA"), ("secret/b", 0, None)])
        self.assertEqual([case["name"] for case in result["cases"]], CASES[:2])

    def test_a_multiplier_scales_a_case_and_is_an_error_in_a_pass_fail_group(self):
        self.write_package(self.VERSION, a="max_score: 30",
                           b="max_score: 70\nscore_aggregation: min")
        self.write("p/output_validator/check.py", HALVES.replace("FILE", "score_multiplier.txt"))
        self.assertEqual(self.graded({"secret/b/2": "half"})["points"], 65)
        result = self.graded({"secret/a/2": "half"})
        self.assertEqual(result["verdict"], "JE")
        self.assertIn("secret/a/2", result["message"])

    def test_merged_shards_give_the_points_of_one_run(self):
        self.write_package(self.VERSION, a="max_score: 30", b="max_score: 70")
        self.graded({"secret/b/2": "no"})
        for shard in (1, 2):
            done = self.gauntlet("grade", "p", "a.py", "--shard", f"{shard}/2", "--json",
                                 status=None)
            self.write(f"{shard}.json", done.stdout.encode())
        self.assertEqual(self.submission("merge", "1.json", "2.json", status=1)["points"], 30)

    def test_a_promised_score_is_checked(self):
        self.write_package(self.VERSION, a="max_score: 30", b="max_score: 70")
        self.write("p/submissions/partial/a.py", "print('no' if 'b' in input() else 'ok')")
        for score, status in [("30", 0), ("[20, 40]", 0), ("31", 1)]:
            self.write("p/submissions/submissions.yaml", f"partial/a.py: {{score: {score}}}")
            self.gauntlet("grade", "p", status=status)


class Legacy(ScoringTest):
    def setUp(self):
        super().setUp()
        self.write_package("", top="on_reject: continue\ngrader_flags: ignore_sample",
                           secret="grader_flags: accept_if_any_accepted",
                           a="on_reject: break\naccept_score: 30\ngrader_flags: min",
                           b="accept_score: 70\ngrader_flags: avg")

    def test_the_default_graders_flags_are_obeyed(self):
        self.assertEqual(self.graded({})["max_points"], 100)
        self.assertEqual([self.points("sample/1"), self.points("secret/a/2"),
                          self.points("secret/b/1"), self.points("secret/a/1", "secret/b/1")],
                         [100, 70, 65, 0])

    def test_partially_accepted_means_accepted_with_less_than_all(self):
        for source, status in [("'no' if 'b' in input() else 'ok'", 0), ("'ok'", 1), ("'no'", 1)]:
            self.write("p/submissions/partially_accepted/a.py", f"print({source})")
            self.gauntlet("grade", "p", status=status)

    def test_a_draft_of_the_later_version_may_still_use_these_keys(self):
        self.write("p/problem.yaml", "problem_format_version: 2023-07-draft\ntype: scoring\n")
        self.assertEqual(self.points("secret/a/2"), 70)

    def test_a_package_with_domjudges_promises_is_scored_as_there(self):
        self.write_package("", top="", secret="", a="accept_score: 30", b="accept_score: 70")
        self.write("p/submissions/partial/a.py",
                   "# @EXPECTED_SCORE@: 30\nprint('no' if 'b/2' in input() else 'ok')")
        self.assertEqual(self.submission("grade", "p")["points"], 30)


class Polygon(ScoringTest):
    def test_groups_have_policies_and_dependencies(self):
        for number in range(1, 5):
            self.write(f"p/tests/0{number}", f"{number}\n")
            self.write(f"p/tests/0{number}.a", "ok\n")
        self.write("p/problem.xml", """<problem><judging><testset name="tests">
            <input-path-pattern>tests/%02d</input-path-pattern>
            <answer-path-pattern>tests/%02d.a</answer-path-pattern>
            <tests><test group="b"/><test group="b"/>
              <test group="a" points="10"/><test group="a" points="30"/></tests>
            <groups><group name="a" points-policy="each-test"/>
              <group name="b" points="60" points-policy="complete-group">
                <dependencies><dependency group="a"/></dependencies></group></groups>
            </testset></judging></problem>""")
        self.assertEqual([self.points(), self.points("2"), self.points("3")], [100, 40, 30])


if __name__ == "__main__":
    unittest.main()
