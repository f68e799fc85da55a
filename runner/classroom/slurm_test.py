"""What scripts/slurm asks of sbatch, which a script stands in for here."""

import subprocess
import unittest

from harness import GAUNTLET, ROOT, GauntletTest


class Slurm(GauntletTest):
    def submit(self, *options, status=0):
        """The command lines of the shards and of the merge."""
        self.write("bin/sbatch", '#!/bin/sh\necho "$@" >>asked\necho 7\n').chmod(0o755)
        asked = self.write("asked", "")
        env = dict(self.env, GAUNTLET=GAUNTLET, PATH=f"{self.folder}/bin:{self.env['PATH']}")
        done = subprocess.run([ROOT / "scripts/slurm", *options, "grade", "snake", "class"],
                              cwd=self.folder, env=env, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return asked.read_text().splitlines()

    def test_a_shard_is_run_again_as_one_of_as_many_as_at_first(self):
        self.submit("--only", "2", status=2)
        self.submit("--shards", "6")
        self.assertRegex(self.submit("--only", "2")[0], r"--array=2 .*gauntlet-job 6 grade")
        self.assertEqual(self.submit("--only", "2", "--shards", "4", status=2), [])
        self.assertEqual(self.submit("--only", "7", status=2), [])

    def test_the_reports_of_a_job_from_the_first_release_state_the_number(self):
        self.write("gauntlet-job/shard-1.json", '{"schema":1,"shard":{"index":1,"count":9},\n')
        self.assertIn("gauntlet-job 9 grade", self.submit("--only", "2")[0])

    def test_a_throttle_holds_the_shards_and_not_the_merge(self):
        shards, merge = self.submit("--sbatch", "--array=1-4%2", "--sbatch", "--time=9")
        self.assertRegex(shards, "--array=1-4%2 .*--time=9")
        self.assertIn("--time=9", merge)
        self.assertNotIn("--array", merge)


if __name__ == "__main__":
    unittest.main()
