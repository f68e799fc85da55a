"""What release 0.1.0 stored opens whole. That release wrote or read each of these files."""

import json
import pathlib
import shutil
import unittest

from harness import GauntletTest

STORED = pathlib.Path(__file__).parent / "fixtures" / "stored-by-0.1.0"


class StoredByTheFirstRelease(GauntletTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(STORED, self.folder, dirs_exist_ok=True)

    def assert_holds(self, now, then):
        if isinstance(then, dict):
            for key, value in then.items():
                self.assert_holds(now[key], value)
        elif isinstance(then, list):
            self.assertEqual(len(now), len(then))
            for pair in zip(now, then):
                self.assert_holds(*pair)
        else:
            self.assertEqual(now, then)

    def test_a_problem_folder_means_what_it_meant(self):
        self.assertEqual(self.gauntlet("solve", "maxsum", "tests/1.in").stdout, "-3\n")
        self.gauntlet("validate", "maxsum", stdin="2\n1\n", status=1)

    def test_a_counterexample_is_replayed(self):
        result = self.submission("fuzz", "maxsum", "class/kim.py", "--no-explain", status=1)
        self.assertEqual((result["search"]["replayed"], result["counterexamples"][0]["origin"]),
                         (1, "counterexamples/maxsum/85c15578.in"))

    def test_reports_merge_with_every_field(self):
        shards = ["shard-1.json", "shard-2.json"]
        stored = [json.loads((STORED / name).read_text())["submissions"][0] for name in shards]
        self.assert_holds(self.report("merge", *shards, status=1)["submissions"], stored)

    def test_a_state_folder_opens_and_keeps_its_results(self):
        report = self.report("grade", "maxsum", "class", "--cases", "tests", "--all",
                             "--state", "state", status=1)
        self.assertEqual([one["score"] for one in report["submissions"]], [0, 100])
        for result in STORED.glob("state/*.result"):
            self.assertTrue((self.folder / "state" / result.name).exists())

    def test_a_config_adds_its_languages(self):
        self.write("config/gauntlet/config.yaml", (STORED / "config.yaml").read_bytes())
        perl = self.submission("grade", "tests", self.write("a.pl", 'print "-3\\n";'))
        self.assertEqual((perl["language"], perl["limits"]["time_ms"]), ("perl", 8000))
        python = self.submission("grade", "tests", self.write("a.pyw", "print(-3)"))
        self.assertEqual(python["language"], "windowed")


if __name__ == "__main__":
    unittest.main()
