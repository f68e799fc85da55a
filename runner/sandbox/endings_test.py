"""How gauntlet itself ends: Ctrl-C, kill -9, a full disk, a closed pipe."""

import json
import os
import pathlib
import resource
import signal
import time
import unittest

from station import Installation, Station, at_every_level, processes

FIXTURES = pathlib.Path(__file__).resolve().parent / "fixtures"
INSTALLATION = Installation()
unittest.addModuleCleanup(INSTALLATION.holder.cleanup)

# Far less than the minute for which the fixtures would go on, and ample on a busy machine.
PATIENCE = 20


def descendants_of(ancestor):
    """Each one's command line, by its id."""
    everyone = list(processes())
    found = {}
    parents = {ancestor}
    while parents:
        children = {id: words for id, parent, words in everyone if parent in parents}
        found.update(children)
        parents = set(children)
    return found


class AtEveryLevel:
    def setUp(self):
        self.station = Station(INSTALLATION, self.level, self.user)
        self.right = self.station.copy(FIXTURES / "ignores_input.c")
        self.assertEqual(self.station.grade(self.right)["verdict"], "AC")

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)
        return result

    def start_on_a_sleeper(self, *words):
        """Returns gauntlet and all that it has started, once the submission runs."""
        sleeper = self.station.copy(FIXTURES / "sleeps.c")
        gauntlet = self.station.start("grade", "problem", *words, sleeper, "--time-limit", 60,
                                      "--jobs", 1, "--json", start_new_session=True)
        self.addCleanup(gauntlet.__exit__, None, None, None)
        self.addCleanup(gauntlet.kill)

        def asleep():
            family = descendants_of(gauntlet.pid)
            time.sleep(0.2)
            still = family.items() & descendants_of(gauntlet.pid).items()
            return any(words.endswith(b"/program\0") for _, words in still) and set(family)

        return gauntlet, self.wait_until(asleep)

    def survivors_among(self, family):
        return family & {id for id, _, _ in processes()}

    def test_ctrl_c_reports_what_is_known_and_leaves_nothing(self):
        gauntlet, family = self.start_on_a_sleeper(self.right)
        os.killpg(gauntlet.pid, signal.SIGINT)
        report = json.loads(gauntlet.communicate(timeout=PATIENCE)[0])
        self.assertEqual(gauntlet.returncode, 130)
        self.assertEqual([result["finished"] for result in report["submissions"]], [True, False])
        self.assertEqual(self.survivors_among(family), set())
        self.assertEqual(self.station.leftovers(), [])

    def test_no_child_survives_kill_9_and_the_next_run_removes_its_files(self):
        gauntlet, family = self.start_on_a_sleeper()
        gauntlet.kill()
        gauntlet.wait()
        self.wait_until(lambda: not self.survivors_among(family))
        self.station.grade(self.right)
        self.assertEqual(self.station.leftovers(), [])

    def test_other_users_cannot_read_a_submission_while_it_runs(self):
        gauntlet, _ = self.start_on_a_sleeper()
        modes = [folder.stat().st_mode & 0o007 for folder in self.station.temporary.iterdir()]
        gauntlet.terminate()
        gauntlet.wait(PATIENCE)
        self.assertEqual(set(modes), {0})

    def test_a_second_gauntlet_leaves_the_files_of_a_running_one_alone(self):
        gauntlet, _ = self.start_on_a_sleeper()
        in_use = os.listdir(self.station.temporary)
        self.station.grade(self.right)
        self.assertCountEqual(os.listdir(self.station.temporary), in_use)
        gauntlet.terminate()
        self.assertEqual(gauntlet.wait(PATIENCE), 130)

    def test_a_full_disk_is_a_clear_error(self):
        with open("/dev/full", "w") as full:
            done = self.station.run("grade", "problem", self.right, stdout=full)
        self.assertEqual(done.returncode, 3)
        self.assertIn("No space left on device", done.stderr)
        self.assertEqual(self.station.leftovers(), [])

    def test_an_input_that_does_not_fit_on_disk_is_our_fault_and_not_the_programs(self):
        self.station.write("problem/1.in", "1\n" * 2_000_000)
        room = (3_000_000, 3_000_000)
        done = self.station.run("grade", "problem", self.right,
                                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, room))
        self.assertEqual(done.returncode, 3)
        self.assertIn("cannot copy the input", done.stdout + done.stderr)
        self.assertEqual(self.station.leftovers(), [])

    def test_a_closed_pipe_is_a_clear_error(self):
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer, "w") as closed:
            done = self.station.run("grade", "problem", self.right, stdout=closed)
        self.assertEqual(done.returncode, 3)
        self.assertIn("Broken pipe", done.stderr)
        self.assertEqual(self.station.leftovers(), [])


globals().update(at_every_level(AtEveryLevel))

if __name__ == "__main__":
    unittest.main()
