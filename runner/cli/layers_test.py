"""scripts/layers, which holds the one-way dependencies."""

import subprocess
import unittest

from harness import ROOT, GauntletTest


class Layers(GauntletTest):
    def test_only_an_include_against_the_order_fails(self):
        for source, included, status in [
            ("runner/judge/a.cpp", "generator/random.hpp", 0),
            ("checker/a.cpp", "generator/random.hpp", 1),
            ("checker/a_test.cpp", "runner/process/run.hpp", 1),
            ("runner/search/a.cpp", "runner/judge/judge.hpp", 0),
            ("runner/judge/a.cpp", "runner/search/search.hpp", 1),
            ("runner/judge/a.cpp", "../search/search.hpp", 1),
            ("runner/cli/a.cpp", "runner/session/grade.hpp", 0),
            ("runner/cli/a.cpp", "runner/judge/judge.hpp", 1),
        ]:
            with self.subTest(source=source, included=included):
                self.write(source, f'#include "{included}"\n')
                done = subprocess.run([ROOT / "scripts/layers", source], cwd=self.folder,
                                      capture_output=True, text=True)
                self.assertEqual((done.returncode, done.stderr), (status, ""))


if __name__ == "__main__":
    unittest.main()
