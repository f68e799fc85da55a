"""What each kind of misbehaviour earns, at each level, for root and for an ordinary user."""

import concurrent.futures
import dataclasses
import functools
import json
import os
import pathlib
import socket
import subprocess
import unittest

from harness import BUILD
from station import CONFINING, LEVELS, NOBODY, USERS, Installation, Station, as_user, at_every_level

FIXTURES = pathlib.Path(__file__).resolve().parent / "fixtures"
INSTALLATION = Installation()
unittest.addModuleCleanup(INSTALLATION.holder.cleanup)


@dataclasses.dataclass(frozen=True)
class Row:
    fixture: str
    verdict: str
    says: str = ""
    seconds: float = 5
    mebibytes: int = 100
    options: tuple = ()


TABLE = {
    "a_missing_final_newline_is_accepted": Row("no_final_newline", "AC"),
    "trailing_spaces_crlf_and_blank_lines_are_accepted": Row("loose_ends", "AC"),
    "100_mb_of_standard_error_is_accepted": Row("floods_stderr", "AC"),
    "never_reading_the_input_is_accepted": Row("ignores_input", "AC"),
    "closing_the_input_is_accepted": Row("closes_input", "AC"),
    "recursion_50_mb_deep_is_accepted": Row("recurses_deep", "AC"),
    "threads_are_accepted": Row("uses_threads", "AC"),
    "reserving_4_gb_is_accepted": Row("reserves_memory", "AC"),
    "other_line_breaks_are_a_presentation_error": Row("splits_lines", "PE"),
    "other_line_breaks_pass_as_tokens": Row("splits_lines", "AC", options=("--compare", "tokens")),
    "printing_nothing_is_wrong": Row("prints_nothing", "WA"),
    "extra_text_is_wrong": Row("prints_extra", "WA"),
    "control_bytes_are_wrong_and_shown_escaped": Row("prints_garbage", "WA", r"\x1b"),
    "status_1_after_the_answer_is_a_runtime_error": Row("exits_1", "RE", "status 1"),
    "status_139_is_not_a_signal": Row("exits_139", "RE", "exited with status 139"),
    "a_crash_after_the_answer_names_its_signal": Row("crashes", "RE", "SIGSEGV"),
    "abort_names_its_signal": Row("aborts", "RE", "SIGABRT"),
    "an_endless_loop_times_out": Row("loops", "TLE", "CPU time", seconds=0.1),
    "ignoring_signals_does_not_save_a_loop": Row("loops_deaf", "TLE", "CPU time", seconds=0.1),
    "looping_after_the_answer_times_out": Row("loops_after_answer", "TLE", seconds=0.1),
    "sleeping_is_called_idle": Row("sleeps", "TLE", "idle", seconds=0.05),
    "a_deadlock_is_called_idle": Row("deadlocks", "TLE", "idle", seconds=0.05),
    "stopping_itself_is_called_idle": Row("stops_itself", "TLE", "idle", seconds=0.05),
    "the_time_of_threads_is_summed": Row("burns_in_threads", "TLE", "CPU time", seconds=0.1),
    "too_much_memory_at_once_is_caught": Row("hogs_at_once", "MLE", mebibytes=16),
    "too_much_memory_bit_by_bit_is_caught": Row("hogs_slowly", "MLE", mebibytes=16),
    "endless_recursion_meets_the_memory_limit": Row("recurses_forever", "MLE", mebibytes=16),
    "too_many_threads_are_caught": Row("starts_many_threads", "MLE", "1000 threads"),
    "endless_output_meets_a_stated_limit": Row("floods_stdout", "OLE", "more than 64 MiB"),
    "detached_children_neither_hang_nor_survive": Row("forks", "AC", mebibytes=1000),
    "a_huge_file_meets_a_stated_limit": Row("writes_a_huge_file", "OLE", "64 MiB"),
    "many_files_meet_a_stated_limit": Row("writes_many_files", "OLE", "1000 files"),
    "deleted_files_that_are_open_count": Row("writes_unnamed_files", "OLE", "64 MiB"),
    "deep_and_closed_folders_are_removed": Row("nests_folders", "OLE", "1000 files"),
    "a_compile_error_shows_what_the_compiler_said": Row("does_not_compile", "CE", "undeclared"),
    "a_flood_of_compile_errors_is_cut_short": Row("floods_the_compiler", "CE", "twice"),
}


def play(row, level, user):
    station = Station(INSTALLATION, level, user)
    result = station.grade(station.copy(FIXTURES / f"{row.fixture}.c"), "--time-limit", row.seconds,
                           "--memory-limit", row.mebibytes, *row.options)
    return result, station.leftovers()


@functools.cache
def plays_of(row):
    """One row everywhere at once, since some rows mostly wait."""
    with concurrent.futures.ThreadPoolExecutor(len(LEVELS) * len(USERS)) as pool:
        return {(level, user): pool.submit(play, row, level, user)
                for level in LEVELS for user in USERS.values()}


class AtEveryLevel:
    def check(self, row):
        result, leftovers = plays_of(row)[self.level, self.user].result()
        said = result["message"] + "".join(case["detail"] for case in result["cases"])
        self.assertEqual(result["verdict"], row.verdict, said)
        self.assertIn(row.says, said)
        self.assertLess(len(said), 5000)
        self.assertEqual(leftovers, [])
        for case in result["cases"]:
            self.assertLess(case["cpu_ms"], (row.seconds + 0.5) * 1000)

    def setUp(self):
        self.station = Station(INSTALLATION, self.level, self.user)

    def assert_guarded(self, fixture, target):
        """Without a sandbox the call gets through, which shows that the guard stops it."""
        self.station.write("problem/1.in", f"{target}\n")
        result = self.station.grade(self.station.copy(FIXTURES / f"{fixture}.c"))
        self.assertEqual(result["verdict"], "AC" if self.level in CONFINING else "WA")

    def test_the_answers_cannot_be_read(self):
        self.assert_guarded("reads_a_file", self.station.folder / "problem/1.ans")

    def test_a_classmates_file_cannot_be_read(self):
        self.assert_guarded("reads_a_file", self.station.write("classmate.c", "secret"))

    def test_the_home_folder_cannot_be_listed(self):
        self.assert_guarded("lists_a_folder", self.station.home)

    def test_nothing_can_be_written_outside_the_scratch_folder(self):
        canary = self.station.folder / "canary"
        self.assert_guarded("writes_a_file", canary)
        self.assertEqual(canary.exists(), self.level not in CONFINING)

    def test_nothing_can_be_removed_outside_the_scratch_folder(self):
        canary = self.station.write("canary", "alive")
        self.assert_guarded("removes_a_file", canary)
        self.assertEqual(canary.exists(), self.level in CONFINING)

    def test_no_connection_can_be_opened(self):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.assert_guarded("connects", listener.getsockname()[1])

    def test_no_other_process_can_be_signalled(self):
        same_user = self.user or (NOBODY if os.geteuid() == 0 else None)
        with subprocess.Popen(["sleep", "60"], **as_user(same_user)) as sleeper:
            try:
                self.assert_guarded("signals", sleeper.pid)
            finally:
                sleeper.kill()

    def test_the_compiler_cannot_include_a_private_file(self):
        private = self.station.write("home/private", "int x = canary_word;\n")
        result = self.station.grade(self.station.write("a.c", f'#include "{private}"\n'))
        self.assertEqual(result["verdict"], "CE")
        self.assertEqual("canary_word" in result["message"], self.level not in CONFINING)

    def test_a_compiler_that_hangs_is_stopped(self):
        self.station.write("home/.config/gauntlet/config.yaml",
                           "version: 1\nlanguages: {cpp: {compile_seconds: 1}}\n")
        result = self.station.grade(self.station.copy(FIXTURES / "hangs_the_compiler.cpp"))
        self.assertEqual(result["verdict"], "CE")
        self.assertIn("1 s of CPU time", result["message"])
        self.assertEqual(self.station.leftovers(), [])

    def test_what_is_no_program_gets_its_cause_and_no_verdict(self):
        write = self.station.write
        true = pathlib.Path("/bin/true").read_bytes()
        for submission, cause in [
            ("missing.c", "no file"),
            (write("empty.c", ""), "empty"),
            (write("notes/plan.txt", "later").parent, "no source"),
            (write("a.exe", b"MZ\x90\0" + bytes(200), 0o777), "Windows"),
            (write("a.out", b"\xcf\xfa\xed\xfe" + bytes(200), 0o777), "macOS"),
            (write("unmarked", true), r"chmod \+x"),
            (write("orphan", true.replace(b"libc.so.6", b"libq.so.6"), 0o777), r"libq\.so\.6"),
        ]:
            done = self.station.run("grade", "problem", submission)
            self.assertEqual(done.returncode, 2, done.stdout + done.stderr)
            self.assertRegex(done.stderr, f"(?i){cause}")

    def test_a_missing_compiler_is_a_judge_error_that_names_the_package(self):
        self.station.write("home/.config/gauntlet/config.yaml",
                           "version: 1\nlanguages: {c: {compile: 'absent-cc {sources}', "
                           "package: absent-tools}}\n")
        done = self.station.run("grade", "problem", self.station.copy(FIXTURES / "exits_1.c"),
                                "--json")
        self.assertEqual(done.returncode, 3)
        (result,) = json.loads(done.stdout)["submissions"]
        self.assertEqual(result["verdict"], "JE")
        self.assertIn("absent-tools", result["message"])


for sentence, table_row in TABLE.items():
    setattr(AtEveryLevel, f"test_{sentence}",
            functools.partialmethod(AtEveryLevel.check, table_row))


globals().update(at_every_level(AtEveryLevel))


class BoxTests(unittest.TestCase):
    @unittest.skipUnless(os.geteuid() == 0, "they already run as an ordinary user")
    def test_the_tests_of_a_box_pass_for_an_ordinary_user_too(self):
        tests = INSTALLATION.copy(BUILD / "runner" / "runner_sandbox_test")
        done = subprocess.run([tests, "--gtest_brief=1"], capture_output=True, text=True, cwd="/",
                              env={}, **as_user(USERS["as_an_ordinary_user"]))
        self.assertEqual(done.returncode, 0, done.stdout)


if __name__ == "__main__":
    unittest.main()
