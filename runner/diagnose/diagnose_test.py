"""The causes that need no catalogue, on built-in problems and on a user's own."""

import unittest

from harness import CASES, GauntletTest


class Causes(GauntletTest):
    def changed(self, program, old, new):
        """A copy of a program in cases/, given as problem/folder/file, with one change."""
        problem, rest = program.split("/", 1)
        source = CASES / problem / "submissions" / rest
        self.assertIn(old, source.read_text())
        return self.write(source.name, source.read_text().replace(old, new).encode())

    def graded(self, problem, program):
        return self.submission("grade", problem, program, "--seed", 1, status=1)

    def causes(self, problem, program):
        return [(cause["id"], cause["line"]) for cause in self.graded(problem, program)["causes"]]

    def doubling_tests(self):
        """A problem with no reference, format or generator."""
        for number in range(1, 7):
            self.write(f"tests/{number}.in", f"{number}\n")
            self.write(f"tests/{number}.ans", f"Twice that is {2 * number}\n")
        return "tests"

    def test_a_mistake_behind_debug_output_gets_its_own_counterexample(self):
        program = self.changed("snake/wrong_answer/apple-stays.py", "    time += 1\n",
                               "    time += 1\n    print(time, snake[-1])\n")
        result = self.graded("snake", program)
        self.assertEqual([cause["id"] for cause in result["causes"]],
                         ["debug-output", "apple-stays"])
        first, hidden = result["counterexamples"]
        self.assertEqual(first["actual"].splitlines()[-1], first["expected"].strip())
        self.assertNotEqual(hidden["actual"].splitlines()[-1], hidden["expected"].strip())
        self.assertEqual(hidden["cause"], "apple-stays")

    def test_a_mistake_that_spoils_every_answer_is_found_behind_debug_output(self):
        for debug in ("'DEBUG'", "second, second", "0"):
            with self.subTest(debug):
                program = self.changed("snake/accepted/timestamps.py", "print(second)",
                                       f"print({debug})\nprint(second - 1)")
                self.assertEqual(self.causes("snake", program),
                                 [("debug-output", None), ("last-second-not-counted", None)])

    def test_a_crash_that_is_printed_twice_is_no_debug_output(self):
        program = self.changed("robots/wrong_answer/victim-from-zero.py", "print(simulate())", """
said = simulate().split()
if said[-2:-1] == ["robot"]:
    said[-1] = int(said[-1]) + 1
print(*said)
if said != ["OK"]:
    print(*said)""")
        self.assertEqual(self.causes("robots", program), [])

    def test_turns_are_early_whatever_becomes_of_one_at_the_first_second(self):
        for lookup in ("sec > 1 ? spin[sec] : 0", "spin[1] ? 0 : spin[sec]"):
            with self.subTest(lookup):
                program = self.changed("snake/wrong_answer/turn-early.cpp", "spin[sec]",
                                       f"({lookup})")
                self.assertEqual(self.causes("snake", program), [("turn-early", None)])

    def test_a_right_value_that_is_badly_handed_over_gets_its_cause(self):
        for ending, cause in (("print(second)\nraise SystemExit(1)", "exit-status"),
                              ("print(second)\n1 / 0", "crash"),
                              ("pass", "no-output"),
                              ("print(second / 1)", "number-format")):
            with self.subTest(cause):
                program = self.changed("snake/accepted/timestamps.py", "print(second)", ending)
                self.assertEqual([one for one, _ in self.causes("snake", program)], [cause])

    def test_debug_output_that_varies_is_not_called_unstable(self):
        program = self.changed("snake/accepted/timestamps.py", "print(second)",
                               "import time\nprint(second)\nprint('done at', time.time())")
        self.assertEqual(self.causes("snake", program), [("debug-output", None)])

    def test_two_mistakes_at_once_get_no_cause(self):
        program = self.changed("snake/wrong_answer/tail-moves-first.py", "return second",
                               "return second - 1")
        self.assertEqual(self.causes("snake", program), [])

    def test_a_program_that_crashes_on_a_missing_file_is_told_its_line(self):
        program = self.changed("vacuum/accepted/sets.py", "n, m =",
                               "import sys\nsys.stdin = open('input.txt')\nn, m =")
        self.assertEqual(self.causes("vacuum", program), [("reads-a-file", 3)])

    def test_a_crash_before_any_reading_is_only_a_crash(self):
        program = self.write("early.py", "if LOCAL:\n    text = open('input.txt').read()\n")
        self.assertEqual(self.causes("vacuum", program), [("crash", 1)])

    def test_a_program_that_ignores_its_input_is_told_so(self):
        self.assertEqual(self.causes("snake", self.write("nine.py", "print(9)\n")),
                         [("reads-a-file", None)])

    def test_output_that_varies_is_unstable(self):
        program = self.write("clock.py", "import time\ninput()\nprint(time.time_ns())\n")
        self.assertEqual(self.causes("snake", program), [("unstable", None)])

    def test_a_wrong_answer_that_comes_from_a_memory_fault_gets_its_line(self):
        program = self.write("table.c", """\
            #include <stdio.h>
            int doubles[6] = {0, 2, 4, 6, 8, 10};
            int main(void) {
                int n;
                scanf("%d", &n);
                printf("Twice that is %d\\n", doubles[n]);
            }
            """)
        self.assertEqual(self.causes(self.doubling_tests(), program), [("crash", 6)])

    def test_a_folder_of_tests_is_enough_to_find_a_misspelling(self):
        program = self.write("slip.py", "print('Twice thet is', 2 * int(input()))\n")
        self.assertEqual(self.causes(self.doubling_tests(), program), [("misspelled-output", None)])

    def test_a_program_that_is_right_but_for_its_prompt_is_told_that_it_then_passes(self):
        for number in range(1, 5):
            self.write(f"rows/{number}.in", f"{number}\n")
            self.write(f"rows/{number}.ans", "".join(f"{row} {row}\n" for row in range(number)))
        program = self.write("asks.py", 'for i in range(int(input("Enter n: "))): print(i, i)')
        (cause,) = self.graded("rows", program)["causes"]
        self.assertRegex(cause["message"], "without its prompts alone, it passed 4 ")

    def test_the_option_that_a_cause_names_makes_the_program_pass(self):
        for answer, printed in (("0.333333", "0.3333333333"), ("2", "2.0"), ("YES", "Yes")):
            with self.subTest(printed):
                self.write("one/1.in", "a word\n")
                self.write("one/1.ans", answer + "\n")
                program = self.write("near.py", f"input(); print('{printed}')")
                (cause,) = self.graded("one", program)["causes"]
                option, setting = cause["message"].split("`")[1::2]
                self.gauntlet("grade", "one", program, *option.split())
                settings = self.write("one/gauntlet.yaml", setting + "\n")
                self.gauntlet("grade", "one", program)
                settings.unlink()

    def test_a_folder_of_tests_is_enough_to_look_behind_debug_output(self):
        program = self.write("noisy.py", """\
            n = int(input())
            print("read", n)
            print("Twice that is", 2 * n + 0 // (n - 5))
            """)
        self.assertEqual(self.causes(self.doubling_tests(), program),
                         [("debug-output", None), ("crash", 3)])


if __name__ == "__main__":
    unittest.main()
