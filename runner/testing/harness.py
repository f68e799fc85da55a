"""What the end-to-end tests share: the built program, run in a folder of the test's own."""

import json
import os
import pathlib
import subprocess
import tempfile
import textwrap
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
BUILD = pathlib.Path(os.environ.get("GAUNTLET_BUILD", ROOT / "build" / "test"))
GAUNTLET = BUILD / "bin" / "gauntlet"
CASES = ROOT / "cases"
# Other people's data, kept beside the checkout. Tests that need it skip when it is absent.
OUTSIDE_DATA = ROOT.parent / "shared"


class GauntletTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="e2e-")
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.env = dict(os.environ, XDG_CACHE_HOME=str(BUILD / "cache"),
                        XDG_CONFIG_HOME=str(self.folder / "config"))

    def write(self, name, content):
        """Writes bytes as they are, or text without its indentation. Returns the path."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).encode()
        path.write_bytes(content)
        return path

    def start(self, *words, **options):
        """Starts gauntlet without waiting. It is killed when the test ends."""
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE,
                   "stderr": subprocess.PIPE, **options}
        process = subprocess.Popen([GAUNTLET, *map(str, words)], cwd=self.folder, env=self.env,
                                   encoding="utf-8", **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def gauntlet(self, *words, status=0, stdin=""):
        """Runs gauntlet to its end, and checks its exit status unless that is None."""
        done = subprocess.run([GAUNTLET, *map(str, words)], cwd=self.folder, env=self.env,
                              input=stdin, capture_output=True, encoding="utf-8", timeout=600)
        if status is not None:
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def report(self, *words, **options):
        """The document that a command prints with --json."""
        return json.loads(self.gauntlet(*words, "--json", **options).stdout)

    def submission(self, *words, **options):
        """The result of the one submission that a command judged."""
        (result,) = self.report(*words, **options)["submissions"]
        return result
