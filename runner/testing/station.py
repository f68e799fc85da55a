"""Runs gauntlet at one sandbox level as one user, in a folder of its own."""

import contextlib
import json
import os
import pathlib
import shutil
import subprocess
import tempfile
import unittest
from typing import Any, Iterator, Optional

from harness import BUILD, GAUNTLET

# A user who is neither root nor the one that root's submissions run as. It needs no account.
ORDINARY_USER = 54321
NOBODY = 65534
CONFINING = ("jail", "restricted")
LEVELS = (*CONFINING, "none")
USERS: dict[str, Optional[int]] = {"as_this_user": None}
if os.geteuid() == 0:
    USERS["as_an_ordinary_user"] = ORDINARY_USER


def at_every_level(tests: type) -> dict[str, type]:
    """A test class for each level and user, by name, which has `level` and `user` set."""
    settings = {f"{level}_{who}": {"level": level, "user": user, "__module__": tests.__module__}
                for level in LEVELS for who, user in USERS.items()}
    return {name: type(name, (tests, unittest.TestCase), own) for name, own in settings.items()}


def as_user(user: Optional[int]) -> dict[str, Any]:
    """Options for subprocess."""
    return {} if user is None else {"user": user, "group": user, "extra_groups": []}


def namespaces_are_forbidden(user: Optional[int]) -> bool:
    """Asks util-linux and not gauntlet, so that a jail which we broke is a failure."""
    mapping = [] if user is None and os.geteuid() == 0 else ["--map-root-user"]
    command = ["unshare", *mapping, "--net", "--pid", "--fork", "--mount-proc", "true"]
    return subprocess.run(command, capture_output=True, **as_user(user)).returncode != 0


def open_folder(path: pathlib.Path) -> pathlib.Path:
    """Makes a folder in which every user may write, so that only the sandbox stands in the way."""
    path.mkdir(parents=True, exist_ok=True)
    path.chmod(0o777)
    return path


def processes() -> Iterator[tuple[int, int, bytes]]:
    """The id, parent and command line of each living process."""
    for entry in pathlib.Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            state, parent = (entry / "stat").read_bytes().rpartition(b")")[2].split()[:2]
            if state != b"Z":
                yield int(entry.name), int(parent), (entry / "cmdline").read_bytes()


class Installation:
    """A copy of gauntlet that another user can run, wherever the checkout lies."""

    def __init__(self) -> None:
        self.holder = tempfile.TemporaryDirectory(prefix="station-")
        self.folder = open_folder(pathlib.Path(self.holder.name))
        self.program = self.copy(GAUNTLET)

    def copy(self, program: pathlib.Path) -> pathlib.Path:
        copied = pathlib.Path(shutil.copy(program, self.folder))
        copied.chmod(0o755)
        return copied


class Station:
    def __init__(self, installation: Installation, level: str, user: Optional[int]) -> None:
        self.program, self.level, self.user = installation.program, level, user
        self.folder = open_folder(pathlib.Path(tempfile.mkdtemp(dir=installation.folder)))
        self.temporary = open_folder(self.folder / "tmp")
        self.home = open_folder(self.folder / "home")
        cache = BUILD / "cache" if user is None else open_folder(installation.folder / "cache")
        self.env = {"PATH": "/usr/bin:/bin", "HOME": str(self.home), "XDG_CACHE_HOME": str(cache),
                    "TMPDIR": str(self.temporary)}
        self.wrapper: list[str] = []  # A command that starts gauntlet in other surroundings.
        self.write("problem/1.in", "1\n")
        self.write("problem/1.ans", "all right\n")

    def write(self, name: str, content: str | bytes, mode: int = 0o666) -> pathlib.Path:
        path = self.folder / name
        open_folder(path.parent)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        path.chmod(mode)
        return path

    def copy(self, source: pathlib.Path) -> pathlib.Path:
        return self.write(source.name, source.read_bytes())

    def start(self, *words: object, **options: Any) -> "subprocess.Popen[str]":
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        command = [*self.wrapper, str(self.program), *map(str, words), "--sandbox", self.level]
        return subprocess.Popen(command, cwd=self.folder, env=self.env, stdin=subprocess.DEVNULL,
                                encoding="utf-8", **as_user(self.user), **options)

    def run(self, *words: object, **options: Any) -> "subprocess.CompletedProcess[str]":
        """Skips a test of the jail where the machine itself forbids one."""
        with self.start(*words, **options) as process:
            output, errors = process.communicate()
        if f"the sandbox '{self.level}' does not work here" in errors:
            assert self.level == "jail" and namespaces_are_forbidden(self.user), errors
            raise unittest.SkipTest(errors)
        return subprocess.CompletedProcess(process.args, process.returncode, output, errors)

    def grade(self, submission: pathlib.Path, *options: object) -> dict[str, Any]:
        """The result on a problem whose one answer is "all right"."""
        done = self.run("grade", "problem", submission, "--no-shrink", "--json", *options)
        assert done.stdout, done.stderr
        report = json.loads(done.stdout)
        assert self.level in (report["sandbox"], "auto")
        return {**report["submissions"][0], "sandbox": report["sandbox"]}

    def leftovers(self) -> list[str]:
        """The temporary files, and the programs started from them, that still exist."""
        running = [repr(words) for _, _, words in processes() if bytes(self.temporary) in words]
        return running + os.listdir(self.temporary)
