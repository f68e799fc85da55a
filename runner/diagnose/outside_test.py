"""Real people's programs and a real jury's answers, where they lie beside the checkout."""

import unittest

from harness import OUTSIDE_DATA, GauntletTest

BLOG = OUTSIDE_DATA / "blog-solutions"
NCPC = OUTSIDE_DATA / "ncpc2005"


@unittest.skipUnless(BLOG.is_dir(), "the blog programs are not here")
class BlogPrograms(GauntletTest):
    def test_the_right_ones_are_accepted(self):
        for problem in ("robots", "vacuum"):
            result = self.submission("grade", problem, BLOG / f"{problem}.cpp")
            self.assertEqual(result["verdict"], "AC")

    def test_the_snake_is_wrong_only_for_the_line_that_opens_a_file(self):
        result = self.submission("grade", "snake", BLOG / "snake.cpp", status=1)
        self.assertEqual(result["verdict"], "WA")
        self.assertEqual([(cause["id"], cause["line"]) for cause in result["causes"]],
                         [("reads-a-file", 80)])
        mended = (BLOG / "snake.cpp").read_bytes().replace(b"freopen", b"// freopen")
        self.gauntlet("grade", "snake", self.write("mended.cpp", mended))

    def test_one_command_finds_all_three_faults_of_the_first_try(self):
        crashing = self.write("tall.in", "5 3\n1 1 0\n1 1 1\n1 0 1\n1 0 1\n1 0 1\n1 1 1\n")
        for command, *rest in (["fuzz", "--no-replay"], ["grade"], ["shrink", crashing]):
            with self.subTest(command):
                result = self.submission(command, "vacuum", BLOG / "vacuum_first_try.cpp", *rest,
                                         status=1)
                lines = {cause["id"]: cause["line"] for cause in result["causes"]}
                self.assertCountEqual(lines, ["debug-output", "crash", "start-is-wall"])
                self.assertIn(lines["crash"], (19, 27))


@unittest.skipUnless(NCPC.is_dir(), "the NCPC 2005 data is not here")
class JuryAnswers(GauntletTest):
    def test_the_robots_reference_gives_all_32(self):
        inputs = sorted(NCPC.glob("*.in"))
        self.assertEqual(len(inputs), 32)
        for path in inputs:
            self.assertEqual(self.gauntlet("solve", "robots", path).stdout,
                             path.with_suffix(".ans").read_text(), path.name)


if __name__ == "__main__":
    unittest.main()
