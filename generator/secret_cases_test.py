"""The secret cases in the checkout are what `gauntlet generate` writes."""

import unittest

from harness import CASES, GauntletTest


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


class SecretCasesTest(GauntletTest):
    def test_generate_writes_them_again_byte_for_byte(self):
        for problem in ("robots", "vacuum", "snake"):
            with self.subTest(problem):
                self.gauntlet("generate", problem, "--out", problem)
                secret = f"cases/{problem}/data/secret"
                self.assertTrue(
                    contents(self.folder / problem) == contents(CASES / problem / "data/secret"),
                    f"if the change is meant: rm -r {secret}; "
                    f"gauntlet generate {problem} --out {secret}")


if __name__ == "__main__":
    unittest.main()
