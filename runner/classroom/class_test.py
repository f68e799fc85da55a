"""Grading a class: folders, zips, resuming and shards."""

import json
import os
import shutil
import signal
import stat
import struct
import time
import unittest
import zipfile

from harness import CASES, GauntletTest

SUBMISSIONS = CASES / "snake" / "submissions"
RIGHT = (SUBMISSIONS / "accepted" / "timestamps.py").read_bytes()
ALWAYS_TWO = b"print(2)\n"
CRASHES = b"raise SystemExit(4)\n"
GAMES = [("2/0/1/10000 D", 2), ("2/0/1/1 L", 2), ("2/0/4/1 D/2 D/3 D/4 D", 6),
         ("6/3/3 4/2 5/5 3/3/3 D/15 L/17 D", 9)]


def verdicts(report):
    return {result["name"]: result["verdict"] for result in report["submissions"]}


def without_measurements(report):
    return [(result["name"], result["verdict"], result["score"], result["counterexamples"],
             [(case["name"], case["verdict"]) for case in result["cases"]])
            for result in report["submissions"]]


class ClassroomTest(GauntletTest):
    def setUp(self):
        super().setUp()
        for number, (game, answer) in enumerate(GAMES, 1):
            self.write(f"games/{number}.in", game.replace("/", "\n") + "\n")
            self.write(f"games/{number}.ans", f"{answer}\n")
        self.temporary = self.folder / "tmp"
        self.temporary.mkdir()
        self.folder.chmod(0o755)
        self.env["TMPDIR"] = str(self.temporary)

    def grade(self, *words, status=1):
        return self.report("grade", "snake", *words, "--cases", "games", status=status)

    def write_class(self):
        for name, source in [("kim.py", RIGHT), ("lee/src/main.py", ALWAYS_TWO),
                             ("park.py", CRASHES), ("yoon.c", b"int main( {"),
                             ("choi/essay.pdf", b"%PDF"), (".DS_Store", b"\0")]:
            self.write(f"class/{name}", source)

    def write_zip(self, name, entries):
        with zipfile.ZipFile(self.folder / name, "w") as archive:
            for entry, content in entries.items():
                archive.writestr(entry, content)
        return self.folder / name


class Grading(ClassroomTest):
    def test_a_broken_submission_does_not_stop_the_rest(self):
        self.write_class()
        self.assertEqual(verdicts(self.grade("class")),
                         {"choi": "CE", "kim.py": "AC", "lee": "WA", "park.py": "RE",
                          "yoon.c": "CE"})

    def test_the_table_has_cases_passed_a_score_time_and_memory(self):
        self.write_class()
        table = self.gauntlet("grade", "snake", "class", "--cases", "games", "--all",
                              status=1).stdout
        self.assertRegex(table, r"lee +WA +2/4 +\d+ ms +[\d.]+ MiB +50\.0")
        self.assertIn("essay.pdf", table)

    def test_the_table_says_which_file_was_chosen_or_why_none_could_be(self):
        windows = b"MZ\0\0"
        self.write_zip("class.zip", {
            "choi/solution.py": RIGHT, "choi/old/main.py": ALWAYS_TWO,
            "kim/a.py": RIGHT, "kim/b.py": RIGHT,
            "lee.exe": windows, "park/a.exe": windows, "park/report.txt": b"done"})
        table = self.gauntlet("grade", "snake", "class.zip", "--cases", "games", status=1).stdout
        for row in ["choi +AC .* Chose solution.py, not old/main.py",
                    "kim +CE .* kim holds several programs: a.py, b.py",
                    "lee.exe +CE .* lee.exe is a Windows program",
                    "park +CE .* park/a.exe is a Windows program"]:
            self.assertRegex(table, row)

    def test_the_table_gives_the_gist_of_a_compile_error(self):
        self.write("class/kim.py", b"\nprint(\n")
        self.write("class/lee.c", b"int solve(); int main() { return solve(); }")
        table = self.gauntlet("grade", "snake", "class", "--cases", "games", status=1).stdout
        self.assertRegex(table, "kim.py +CE .*  kim.py:2: SyntaxError: ")
        self.assertRegex(table, "lee.c +CE .*  undefined reference to .solve")

    def test_a_class_that_passes_exits_with_zero(self):
        self.write("class/kim.py", RIGHT)
        self.assertEqual(verdicts(self.grade("class", status=0)), {"kim.py": "AC"})

    def test_a_class_leaves_nothing_on_disk(self):
        self.write_zip("class.zip", {"kim.py": RIGHT, "lee.py": ALWAYS_TWO})
        before = set(self.folder.rglob("*"))
        self.grade("class.zip")
        self.assertEqual(set(self.folder.rglob("*")), before)

    def test_a_sites_zip_is_read_with_its_names_and_inner_zips(self):
        inner = self.write_zip("inner.zip", {"project/main.py": ALWAYS_TWO}).read_bytes()
        self.write_zip("class.zip", {
            "week 3/김민수_11_assignsubmission_file_/뱀 풀이.py": RIGHT,
            "week 3/Ana Lee_12_assignsubmission_file_/project.zip": inner,
            "__MACOSX/week 3/._x.py": b"\0\5\26\7"})
        report = self.grade("class.zip")
        self.assertEqual(verdicts(report), {"Ana Lee": "WA", "김민수": "AC"})
        self.assertTrue(report["submissions"][0]["path"].endswith("project.zip/project/main.py"))

    def test_names_from_korean_windows_are_read_as_cp949(self):
        archive = self.write_zip("class.zip", {"######.py": RIGHT})
        archive.write_bytes(archive.read_bytes().replace(b"######", "똠방각".encode("cp949")))
        self.assertEqual(verdicts(self.grade("class.zip", status=0)), {"똠방각.py": "AC"})

    def test_an_unsafe_zip_is_refused_and_nothing_is_unpacked(self):
        link = zipfile.ZipInfo("kim.py")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        self.write_zip("escapes.zip", {"kim.py": RIGHT, "../../escaped.py": RIGHT})
        self.write_zip("links.zip", {link: "../../games/1.ans"})
        huge = self.write_zip("huge.zip", {"kim.py": b"x" * 1234})
        huge.write_bytes(huge.read_bytes().replace(struct.pack("<I", 1234),
                                                   struct.pack("<I", 3 << 30)))
        for name, reason in [("escapes.zip", "outside"), ("links.zip", "link"),
                             ("huge.zip", "more than 2048 MiB")]:
            self.assertIn(reason, self.grade(name, status=2)["error"])
        self.assertEqual(list(self.folder.rglob("*.py")), [])


class Resuming(ClassroomTest):
    def times(self, *words):
        """A result that was reused has the very microseconds that it had before."""
        report = self.grade("class", "--state", "state", *words)
        return {result["name"]: [(case["cpu_ms"], case["wall_ms"]) for case in result["cases"]]
                for result in report["submissions"]}

    def test_a_result_is_reused_only_while_all_that_it_depends_on_is_unchanged(self):
        self.write("class/kim.py", RIGHT)
        self.write("class/lee.py", ALWAYS_TWO)
        first = self.times()
        self.assertEqual(self.times("--jobs", 1), first)

        self.write("class/lee.py", ALWAYS_TWO + b"# mended\n")
        edited = self.times()
        self.assertEqual(edited["kim.py"], first["kim.py"])
        self.assertNotEqual(edited["lee.py"], first["lee.py"])

        for option in (["--time-limit", 9], ["--memory-limit", 99], ["--compare", "exact"],
                       ["--all"]):
            self.assertNotEqual(self.times(*option)["kim.py"], first["kim.py"], option)
        self.write("games/1.in", "2\n0\n1\n9999 D\n")
        self.assertNotEqual(self.times()["kim.py"], first["kim.py"])

    def test_a_result_is_not_reused_once_a_tool_has_changed(self):
        self.write("class/lee.py", ALWAYS_TWO)
        compiler = self.folder / "bin/gcc"
        compiler.parent.mkdir()
        shutil.copy(shutil.which("gcc"), compiler)
        self.env["PATH"] = f"{compiler.parent}:{self.env['PATH']}"
        first = self.times()
        self.assertEqual(self.times(), first)
        os.utime(compiler, (1, 1))
        self.assertNotEqual(self.times(), first)

    def stop_midway(self, how):
        """Stops a run while it waits for its second submission, which sleeps."""
        self.write("class/a.py", RIGHT)
        self.write("class/b.py", b"import time\ntime.sleep(20)\n")
        run = self.start("grade", "snake", "class", "--cases", "games", "--state", "state",
                         "--jobs", 1, "--json")
        while not list(self.folder.glob("state/*.result")):
            self.assertIsNone(run.poll())
            time.sleep(0.01)
        run.send_signal(how)
        output = run.communicate()[0]
        self.write("class/b.py", ALWAYS_TWO)
        return run.returncode, output

    def test_a_killed_run_goes_on_where_it_stopped(self):
        self.stop_midway(signal.SIGKILL)
        (saved,) = self.folder.glob("state/*.result")
        kept = json.loads(saved.read_text().splitlines()[1])
        report = self.grade("class", "--state", "state")
        self.assertEqual(verdicts(report), {"a.py": "AC", "b.py": "WA"})
        self.assertEqual(report["submissions"][0]["cases"], kept["cases"])
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_an_interrupted_run_reports_what_it_knows(self):
        status, output = self.stop_midway(signal.SIGINT)
        self.assertEqual(status, 130)
        self.assertEqual(verdicts(json.loads(output)), {"a.py": "AC", "b.py": None})
        self.assertEqual(list(self.temporary.iterdir()), [])


class Shards(ClassroomTest):
    def run_shards(self, count, *words):
        names = [f"{index}.json" for index in range(1, count + 1)]
        for index, name in enumerate(names, 1):
            done = self.gauntlet(*words, "--shard", f"{index}/{count}", "--json", status=None)
            self.write(name, done.stdout.encode())
        return names

    def test_merged_shards_equal_one_run(self):
        self.write_class()
        for words in (["class"], ["class", "--all"], ["class/lee/src/main.py", "--no-shrink"],
                      ["class/lee/src/main.py", "--all", "--no-shrink"], ["class/yoon.c"]):
            with self.subTest(words):
                shards = self.run_shards(3, "grade", "snake", *words, "--cases", "games")
                self.assertEqual(
                    without_measurements(self.report("merge", *reversed(shards), status=1)),
                    without_measurements(self.grade(*words)))

    def test_the_shards_of_a_search_find_what_one_search_finds(self):
        words = ["fuzz", "snake", SUBMISSIONS / "wrong_answer" / "start-not-body.cpp",
                 "--seed", 5, "--runs", 2000, "--no-replay"]
        merged = self.submission("merge", *self.run_shards(2, *words), status=1)
        alone = self.submission(*words, status=1)
        self.assertEqual(merged["counterexamples"][0]["input"],
                         alone["counterexamples"][0]["input"])

    def test_a_missing_repeated_damaged_or_foreign_shard_is_refused(self):
        self.write("class/kim.py", ALWAYS_TWO)
        self.write("class/lee.py", CRASHES)
        words = ["grade", "snake", "class", "--cases", "games"]
        self.run_shards(2, *words)
        first = self.write("first.json", (self.folder / "1.json").read_bytes())
        self.write("cut.json", first.read_bytes()[:100])
        self.write("empty.json", b"")
        self.write("class/lee.py", RIGHT)
        self.run_shards(2, *words)
        for files, reason in [(["1.json"], "missing shard 2/2"),
                              (["1.json", "2.json", "2.json"], "repeats shard 2/2"),
                              (["first.json", "2.json"], "does not match first.json"),
                              (["cut.json", "2.json"], "cannot merge cut.json"),
                              (["empty.json", "2.json"], "did not finish")]:
            self.assertIn(reason, self.gauntlet("merge", *files, status=2).stderr)

    def test_merge_writes_every_kind_of_report(self):
        self.write("class/kim.py", RIGHT)
        self.write("class/lee.py", ALWAYS_TWO)
        shards = self.run_shards(2, "grade", "snake", "class", "--cases", "games", "--shrink")
        self.gauntlet("merge", *shards, "--csv", "a.csv", "--junit", "a.xml", "--html", "a.html",
                      status=1)
        for name in ("a.csv", "a.xml", "a.html"):
            self.assertRegex((self.folder / name).read_text(), r"(?s)kim\.py.*lee\.py")
        self.assertIn('"playback":0', (self.folder / "a.html").read_text())


if __name__ == "__main__":
    unittest.main()
