"""A state folder of version 1 still resumes.

Its keys cover the paths and dates of this machine's compilers, so no stored folder could match.
The result is one that the first release wrote, and the key is made here as that release made it.
"""

import hashlib
import os
import pathlib
import shutil
import unittest

from harness import GauntletTest

SOURCE = b"print(3)\n"
RESULT = (pathlib.Path(__file__).parent / "fixtures" / "version-1-result.json").read_bytes()
LANGUAGES = "f5011ae8c8b6dad96efca1d7a1400b07fe608e8a4bb76b1eb119c0343448671d"


def digest(*parts):
    parts = [part if isinstance(part, bytes) else part.encode() for part in parts]
    joined = b"".join(b"%d:%s" % (len(part), part) for part in parts)
    return hashlib.blake2b(joined, digest_size=32).hexdigest()


def identity(tool):
    found = shutil.which(tool, path="/usr/local/bin:/usr/bin")
    if not found:
        return "missing"
    real = pathlib.Path(found).resolve()
    named = real.with_name(tool)
    path = named if named.is_symlink() and named.resolve() == real else real
    return f"{path} {os.stat(path).st_size} {int(os.stat(path).st_mtime)}"


class VersionOne(GauntletTest):
    def test_a_result_is_reused_while_all_that_decided_it_is_unchanged(self):
        self.env["PATH"] = "/usr/local/bin:/usr/bin"
        self.write("hw/1.in", "1 2\n")
        self.write("hw/1.ans", "3\n")
        self.write("class/kim.py", SOURCE)
        options = ["-", ""] * 5 + ["=", ""] + ["-", ""] * 8
        settings = digest(f"0.1.0 grade 1 {digest('', '', '')}", "2000 268435456 67108864 true",
                          "0 false -1 -1", *options, "1", "1 2\n", "3\n", "")
        tools = map(identity, ["gcc", "g++", "python3", "pypy3", "javac", "node", "rustc"])
        key = digest(settings, "none 2000 false 1/1", digest(LANGUAGES, *tools),
                     digest("", "kim.py", "-", SOURCE))
        self.write("state/gauntlet-state", "gauntlet state 1\n")
        self.write(f"state/{digest(key)}.result",
                   f"gauntlet state 1 {digest(key, RESULT)}\n".encode() + RESULT)

        words = ["grade", "hw", "class", "--all", "--state", "state", "--sandbox", "none"]
        self.assertIn("reused 1 of 1", self.gauntlet(*words).stderr)
        self.write("hw/1.ans", "4\n")
        result = self.submission(*words, status=1)
        self.assertEqual((result["previous_score"], result["score"]), (100, 0))


if __name__ == "__main__":
    unittest.main()
