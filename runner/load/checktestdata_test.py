"""Validator scripts in checktestdata's language."""

import pathlib
import subprocess
import sys
import unittest

TRANSLATOR = pathlib.Path(__file__).with_name("embedded") / "checktestdata.py"


def status(script, text):
    program = f"{TRANSLATOR.read_text()}\nvalidate({script!r})"
    return subprocess.run([sys.executable, "-S", "-c", program], input=text.encode(),
                          capture_output=True).returncode


class ScriptTest(unittest.TestCase):
    def test_each_construct_takes_what_it_should_and_nothing_else(self):
        for script, legal, *illegal in [
            ("INT(-1, 10^20) NEWLINE  # Why.", "9" * 20 + "\n", "-2\n", "01\n", "1", "1\n\n"),
            ("INT(1, 3, n) NEWLINE REP(n, SPACE) INT(0, n) END", "2\n0 2", "2\n0 3", "2\n0 2 "),
            ("REPI(i, 2, SPACE) INT(0, 9, a[i]) END ASSERT(UNIQUE(a) && i == 2)", "1 2", "1 1"),
            ('WHILE(!ISEOF) REGEX("a|ab", w) ASSERT(!INARRAY(w, s)) SET(s[STRLEN(w)] = w) END',
             "aab", "abab"),
            ("FLOATP(0, 1.5, 1, 2, x, FIXED) ASSERT(x * 2 > 1)", "1.50", "1.51", "1", "0.5"),
            (r'IF(MATCH("#")) STRING("#\n") ELSE INT(-7 / 2, -7 % 2) END', "-3", "-4", "0", "#"),
        ]:
            with self.subTest(script):
                self.assertEqual([status(script, text) for text in [legal, *illegal]],
                                 [42] + [43] * len(illegal))

    def test_a_faulty_script_rejects_nothing(self):
        for script in ["INT(1, 2", "REP(2) SPACE", "INT(1, n)", "END"]:
            self.assertEqual(status(script, "1"), 2, script)


if __name__ == "__main__":
    unittest.main()
