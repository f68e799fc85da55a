"""`replay`, in a pipe and on a terminal."""

import fcntl
import os
import pty
import re
import resource
import select
import signal
import termios
import unittest

from harness import GauntletTest

SAMPLE = "6\n3\n3 4\n2 5\n5 3\n3\n3 D\n15 L\n17 D\n"
RING = "2\n3\n1 2\n2 2\n2 1\n3\n1 D\n2 D\n3 D\n"
STRAIGHT = "100\n0\n1\n100 D\n"
BACK_TO_THE_SHELL = "\x1b[?25h\x1b[?1049l"


def steps_in(text):
    return [int(step) for step in re.findall(r"^Step (\d+) of", text, re.MULTILINE)]


class InAPipe(GauntletTest):
    def replay(self, game, *words, **options):
        return self.gauntlet("replay", "snake", *words, stdin=game, **options)

    def test_a_short_game_is_shown_whole_in_plain_text(self):
        text = self.replay(SAMPLE).stdout
        self.assertEqual(steps_in(text), list(range(10)))
        self.assertTrue(text.endswith("Answer: 9\n"))
        self.assertNotIn("\x1b", text)

    def test_a_long_game_is_summarised_unless_more_is_asked_for(self):
        summary = self.replay(STRAIGHT).stdout
        self.assertEqual(steps_in(summary), [0, 99, 100])
        self.assertIn("98 steps left out", summary)
        self.assertEqual(steps_in(self.replay(STRAIGHT, "--all").stdout), list(range(101)))
        one = self.replay(STRAIGHT, "--step", 40).stdout
        self.assertEqual(steps_in(one), [40])
        self.assertRegex(one, r"(?m)^100 \|( \.){100} \|$")

    def test_a_mistake_runs_beside_the_rules(self):
        text = self.replay(RING, "--mistake", "start-not-body").stdout
        self.assertRegex(text, "By the rules +With the mistake")
        self.assertIn("The two runs part at step 4.", text)

    def test_a_mistake_is_played_in_a_form_that_shows_on_the_input(self):
        over_the_top = "3\n0\n1\n1 L\n"
        report = self.report("replay", "snake", "--mistake", "board-too-large", stdin=over_the_top)
        self.assertEqual((report["answer"], report["mistake"]["answer"]), ("2", "3"))

    def test_json_holds_every_frame_of_both_runs(self):
        report = self.report("replay", "snake", "--mistake", "start-not-body", stdin=RING)
        self.assertEqual((report["answer"], len(report["frames"])), ("4", 5))
        self.assertEqual(report["frames"][4]["crash"], {"row": 0, "column": 0})
        self.assertIn({"row": 0, "column": 0, "tile": "actor", "heading": "east"},
                      report["frames"][0]["changes"])
        self.assertEqual((report["mistake"]["answer"], report["mistake"]["parts_at"]), ("5", 4))

    def test_a_slip_is_explained(self):
        self.assertIn("apple-stays", self.replay(RING, "--mistake", "aple-stays", status=2).stderr)
        self.assertIn("--step", self.replay(RING, "--step", 5, status=2).stderr)
        self.assertIn("line 1", self.replay("1\n0\n1\n1 D\n", status=1).stderr)


class OnATerminal(GauntletTest):
    def setUp(self):
        super().setUp()
        self.keyboard, self.terminal = pty.openpty()
        self.addCleanup(os.close, self.keyboard)
        self.addCleanup(os.close, self.terminal)
        self.settings = termios.tcgetattr(self.terminal)
        self.env["TERM"] = "xterm"

    def open_game(self):
        def take_the_terminal():
            fcntl.ioctl(1, termios.TIOCSCTTY, 0)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            for number in (signal.SIGQUIT, signal.SIGHUP):
                signal.signal(number, signal.SIG_DFL)

        with open(self.write("game.in", SAMPLE)) as game:
            viewer = self.start("replay", "snake", stdin=game, stdout=self.terminal,
                                start_new_session=True, preexec_fn=take_the_terminal)
        self.expect("step 0 of 9")
        return viewer

    def expect(self, text):
        shown = b""
        while text.encode() not in shown:
            self.assertTrue(select.select([self.keyboard], [], [], 60)[0], f"no {text} in {shown}")
            shown += os.read(self.keyboard, 1 << 16)

    def test_keys_step_jump_and_play(self):
        viewer = self.open_game()
        for keys, shown in [("\x1b[C", "step 1 of"), ("G", "step 9 of"), ("\x1bOD", "step 8 of"),
                            ("\x1b[H", "step 0 of"), ("\x1b[B", "step 3 of"), ("7g", "step 7 of"),
                            (" ", "step 9 of"), ("q", "Answer: 9")]:
            os.write(self.keyboard, keys.encode())
            self.expect(shown)
        self.assertEqual(viewer.wait(), 0)

    def test_the_terminal_is_restored_however_it_ends(self):
        for ending, status in [(b"q", 0), (b"\x03", 130), (b"\x1c", -signal.SIGQUIT),
                               (signal.SIGTERM, 130), (signal.SIGHUP, 130)]:
            with self.subTest(ending):
                viewer = self.open_game()
                self.assertNotEqual(termios.tcgetattr(self.terminal), self.settings)
                if isinstance(ending, bytes):
                    os.write(self.keyboard, ending)
                else:
                    viewer.send_signal(ending)
                self.expect(BACK_TO_THE_SHELL)
                self.assertEqual(viewer.wait(), status)
                self.assertEqual(termios.tcgetattr(self.terminal), self.settings)


if __name__ == "__main__":
    unittest.main()
