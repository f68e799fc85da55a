"""generate, as a problem setter uses it."""

import unittest

from harness import CASES, GauntletTest

SUBMISSIONS = CASES / "robots/submissions"


class Generate(GauntletTest):
    def files_in(self, folder):
        return {path.name: path.read_text() for path in (self.folder / folder).iterdir()}

    def test_a_seed_decides_the_cases_and_all_are_legal(self):
        for folder, seed in (("a", 1), ("b", 1), ("c", 2)):
            self.gauntlet("generate", "robots", "--out", folder, "--count", 12, "--seed", seed)
        self.assertEqual(len(self.files_in("a")), 24)
        self.assertEqual(self.files_in("a"), self.files_in("b"))
        self.assertNotEqual(self.files_in("a"), self.files_in("c"))
        self.gauntlet("validate", "robots", "--strict", *self.folder.glob("a/*.in"))

    def test_a_scenario_shows_in_every_answer(self):
        self.gauntlet("generate", "robots", "--out", "a", "--count", 9, "--scenario", "no-crash")
        self.assertEqual([path.read_text() for path in self.folder.glob("a/*.ans")], ["OK\n"] * 9)

    def test_no_file_of_the_users_is_overwritten(self):
        mine = self.write("a/001-no-crash.in", "mine")
        self.gauntlet("generate", "robots", "--out", "a", "--count", 1, "--scenario", "no-crash")
        self.assertEqual(mine.read_text(), "mine")
        self.assertEqual(len(self.files_in("a")), 3)

    def test_a_set_made_against_programs_breaks_each_wrong_one_and_names_the_survivor(self):
        wrong = [SUBMISSIONS / "wrong_answer" / name for name in
                 ("crash-roles-swapped.c", "moves-modulo-four.c", "turn-erases-robot.c")]
        right = SUBMISSIONS / "accepted/grid.cpp"
        self.write("others/broken.c", "no C at all")
        report = self.report("generate", "robots", "--out", "a", "--runs", 1000,
                             "--against", *wrong, right, "others")
        self.assertEqual(report["survivors"], [str(right)])
        self.assertEqual(report["submissions"][-1]["verdict"], "CE")
        self.assertLessEqual(len(report["cases"]), len(wrong))
        self.assertEqual({one["path"] for case in report["cases"] for one in case["breaks"]},
                         set(map(str, wrong)))
        graded = self.report("grade", "robots", *wrong, right, "--cases", "a", status=1)
        self.assertEqual([one["verdict"] for one in graded["submissions"]], ["WA"] * 3 + ["AC"])


if __name__ == "__main__":
    unittest.main()
