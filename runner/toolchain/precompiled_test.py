"""The precompiled header and javac's class archive save time and change nothing else."""

import shutil
import unittest

from harness import GauntletTest

ROOM = "3 3\n1 1 0\n1 1 1\n1 0 1\n1 1 1\n"
HEADER = "#include <bits/stdc++.h>\n"


class PrecompiledFiles(GauntletTest):
    def setUp(self):
        super().setUp()
        self.env["XDG_CACHE_HOME"] = str(self.folder / "cache")

    def judge(self, name, source):
        return self.submission("try", "vacuum", self.write(name, source), status=None, stdin=ROOM)

    def large_entries(self):
        return [file for file in self.folder.glob("cache/gauntlet/*/*")
                if file.stat().st_size > 4 << 20]

    def assert_true_in_cpp(self, start, condition):
        result = self.judge("a.cpp", f'{start}int main() {{ printf("%d", {condition}); }}\n')
        self.assertEqual(result["verdict"], "AC", result)

    def test_the_header_is_made_on_second_use_and_changes_no_meaning(self):
        self.assert_true_in_cpp(HEADER, "true")
        self.assertEqual(self.large_entries(), [])
        self.assert_true_in_cpp(HEADER + HEADER, "true")
        (header,) = self.large_entries()

        self.assert_true_in_cpp("#define NDEBUG\n" + HEADER, "(assert(false), true)")
        self.assert_true_in_cpp("#include <cstdio>\nint y1, gamma;\n", "y1 == gamma")

        header.write_bytes(header.read_bytes()[:5 << 20])
        self.assert_true_in_cpp(HEADER, "1 == 1")
        self.assertEqual(self.large_entries(), [], "a damaged header must be dropped")

    @unittest.skipUnless(shutil.which("javac"), "needs java")
    def test_the_class_archive_is_made_on_second_use_and_may_be_damaged(self):
        source = "class A%d { public static void main(String[] a) { System.out.print(1); } }"
        for edit in range(2):
            self.assertEqual(self.judge("A.java", source % edit)["verdict"], "AC")
            self.assertEqual(len(self.large_entries()), edit)
        (archive,) = self.large_entries()
        archive.write_bytes(archive.read_bytes()[:1 << 20])
        self.assertEqual(self.judge("A.java", source % 2)["verdict"], "AC")


if __name__ == "__main__":
    unittest.main()
