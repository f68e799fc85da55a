"""What each kind of misbehaviour earns in the optional languages.

Each language has one program, which does what its input says: it is compiled only once.
"""

import concurrent.futures
import pathlib
import shutil
import socket
import subprocess
import unittest

from harness import GauntletTest

FIXTURES = pathlib.Path(__file__).resolve().parent / "fixtures"
VERDICTS = {
    "nothing": "AC", "stderr": "AC", "deep": "AC", "threads": "AC", "garbage": "AC",
    "reserve": "AC", "read": "AC", "write": "AC", "connect": "AC", "spawn": "AC", "signal": "AC",
    "split": "PE", "silent": "WA", "junk": "WA",
    "exit": "RE", "endless": "MLE|RE", "hog": "MLE", "flood": "OLE", "files": "OLE",
    "loop": "TLE", "late": "TLE", "spin": "TLE", "sleep": "TLE",
}
# The rest does not depend on the level.
GUARDED = ("nothing", "read", "write", "connect", "spawn", "signal")


class Misbehaves(GauntletTest):
    def judge(self, source, deed, target, *options):
        folder = deed + "".join(options)
        self.write(f"{folder}/1.in", f"{deed} {target}\n")
        self.write(f"{folder}/1.ans", "all right\n")
        seconds = 0.2 if VERDICTS.get(deed) == "TLE" else 20
        return self.submission("grade", folder, source, "--no-shrink", "--memory-limit", 256,
                               "--time-limit", seconds, *options, status=None)

    def check(self, tool, name):
        if not shutil.which(tool):
            self.skipTest(f"needs {tool}")
        source = FIXTURES / name
        line = source.read_text().partition("crashes here")[0].count("\n") + 1
        crash = self.judge(source, "index", "-")
        self.assertEqual([(cause["id"], cause["line"]) for cause in crash["causes"]],
                         [("crash", line)], crash)

        broken = self.write(f"broken{source.suffix}", source.read_text() + "\n) oops (\n")
        self.assertEqual(self.judge(broken, "nothing", "-")["verdict"], "CE")

        sleeper = subprocess.Popen(["sleep", "600"])
        self.addCleanup(sleeper.wait)
        self.addCleanup(sleeper.kill)
        canary = self.write("canary", "secret")
        canary.chmod(0o666)
        self.folder.chmod(0o777)
        levels = self.levels()
        with socket.create_server(("127.0.0.1", 0)) as listener, \
                concurrent.futures.ThreadPoolExecutor(2) as pool:
            targets = {"connect": listener.getsockname()[1], "signal": sleeper.pid}
            runs = {(deed, level): pool.submit(
                self.judge, source, deed, targets.get(deed, canary), "--no-explain",
                "--sandbox", level) for deed in VERDICTS
                for level in (levels if deed in GUARDED else levels[-1:])}
            for (deed, level), run in runs.items():
                with self.subTest(deed=deed, level=level):
                    result = run.result()
                    self.assertIn(result["verdict"], VERDICTS[deed].split("|"), result["cases"])
            listener.setblocking(False)
            self.assertRaises(BlockingIOError, listener.accept)
        self.assertEqual(canary.read_text(), "secret")
        self.assertIsNone(sleeper.poll())

    def levels(self):
        self.write("nothing/1.in", "")
        self.write("nothing/1.ans", "")
        script = self.write("nothing.sh", "#!/bin/sh\n")
        script.chmod(0o755)
        levels = [level for level in ("jail", "restricted") if self.gauntlet(
            "grade", "nothing", script, "--sandbox", level, status=None).returncode == 0]
        self.assertTrue(levels)
        return levels

    def test_kotlin(self):
        self.check("kotlinc", "misbehaves.kt")

    @unittest.skipUnless(shutil.which("kotlinc"), "needs kotlinc")
    def test_kotlin_is_kept_warm(self):
        self.write("p/1.in", "nothing 1\n")
        self.write("p/1.ans", "all right\n")
        self.write("p/generator.py", "import sys; print('nothing', sys.argv[1])")
        self.write("p/reference.py", "print('all right')")
        result = self.submission("fuzz", "p", FIXTURES / "misbehaves.kt", "--runs", 20, "--jobs", 1)
        self.assertEqual((result["verdict"], result["warnings"]), ("AC", []))

    def test_go(self):
        self.check("go", "misbehaves.go")

    def test_csharp(self):
        self.check("mcs", "misbehaves.cs")

    def test_haskell(self):
        self.check("ghc", "misbehaves.hs")

    def test_ruby(self):
        self.check("ruby", "misbehaves.rb")


if __name__ == "__main__":
    unittest.main()
