"""Plain folders of tests, and zips."""

import os
import stat
import struct
import time
import unittest
import warnings
import zipfile

from own_problems import DOUBLE, FORMAT, PACKAGE, SQUARE, OwnProblemTest


class NamingSchemeTest(OwnProblemTest):
    def test_each_scheme_pairs_its_files_and_counts_2_before_10(self):
        for number, (input_name, answer_name) in enumerate([
            ("test/sample-{}.in", "test/sample-{}.out"),
            ("{}.in", "{}.ans"),
            ("{}.IN", "{}.OUT"),
            ("tests/{:02}", "tests/{:02}.a"),
            ("input/input{}.txt", "output/output{}.txt"),
            ("main_input{}.txt", "main_output{}.txt"),
            ("in{}.txt", "ans{}.txt"),
            ("in/case{}.in", "out/case{}.out"),
            ("task.in.{}", "task.out.{}"),
            ("{}.inp", "{}.out"),
            ("{}.dat", "{}.ans"),
            ("input{}", "out{}"),
        ]):
            with self.subTest(input_name):
                own = self.problem({input_name.format(2): "2\n", answer_name.format(2): "4\n",
                                    input_name.format(10): "3\n", answer_name.format(10): "6\n"},
                                   f"scheme{number}")
                self.assertEqual(list(self.verdicts(own, SQUARE).values()), ["AC", "WA"])

    def test_ans_comes_before_out_and_litter_is_no_case(self):
        own = self.problem({"1.in": "3\n", "1.ans": "6\n", "1.out": "0\n", ".2.in": "",
                            "3.in~": "", "__MACOSX/4.in": "", "counterexamples/own/5.in": ""})
        self.assertEqual(self.verdicts(own, DOUBLE), {"1": "AC"})

    def test_files_saved_on_windows_give_the_clean_result(self):
        own = self.problem({"1.in": b"\xef\xbb\xbf3\r\n", "1.ans": "3\r\n".encode("utf-16"),
                            "2.in": "4\r\n".encode("utf-16"), "2.ans": b"\xef\xbb\xbf4\r\n"})
        echo = "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())"
        self.assertEqual(self.verdicts(own, echo, "--compare", "exact"), {"1": "AC", "2": "AC"})

    def test_a_missing_answer_or_an_illegal_input_is_named(self):
        right = self.write("right.py", DOUBLE)
        own = self.problem({"7.in": "101\n"})
        self.assertIn("7.in has no answer", self.complaint("grade", own, right))
        self.write("own/input.format", FORMAT)
        self.assertIn("7.in is illegal: line 1", self.complaint("grade", own, right))

    def test_lines_may_end_in_cr_alone(self):
        own = self.problem({"1.in": b"1\r2\r", "1.ans": b"1\r2\r"})
        self.assertEqual(self.verdicts(own, "print(input()); print(input())"), {"1": "AC"})

    def test_folders_past_the_stated_depth_are_refused(self):
        own = self.problem({"d/" * 40 + "1.in": "1\n"})
        self.assertIn("more than 32 levels", self.complaint("solve", own))


class LargeCaseTest(OwnProblemTest):
    def peak_kib(self, line_end, extra):
        """The most memory that gauntlet held while it graded a copy of a 50 MB input."""
        own = self.problem({"gauntlet.yaml": "time_limit: 30", **extra})
        for name in ["1.in", "1.ans"]:
            with open(self.folder / own / name, "wb") as file:
                for _ in range(50):
                    file.write((b"123456789 " * 9 + b"123456789" + line_end) * 10_000)
        self.write("copy.sh", "#!/bin/sh\nexec cat\n").chmod(0o755)
        # The peak that `wait4` tells would start at this test's own.
        process = self.start("grade", own, "copy.sh")
        peak = 0
        while process.poll() is None:
            with open(f"/proc/{process.pid}/status") as status:
                peak = max([peak] + [int(line.split()[1]) for line in status if "VmHWM" in line])
            time.sleep(0.002)
        self.assertEqual(process.returncode, 0)
        return peak

    def test_memory_does_not_grow_with_a_50_mb_case(self):
        compare = '#!/bin/sh\nexec cmp "$2" "$3"\n'
        for line_end, extra in [(b"\n", {}), (b"\r\n", {"checker.sh": compare})]:
            with self.subTest(line_end):
                self.assertLess(self.peak_kib(line_end, extra), 25_000)


class ZipTest(OwnProblemTest):
    def zip(self, entries):
        path = self.folder / "own.zip"
        with zipfile.ZipFile(path, "w") as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            for name, content in entries:
                archive.writestr(name, content)
        return path

    def refusal(self, path):
        scratch = self.folder / "tmp"
        scratch.mkdir(exist_ok=True)
        self.env["TMPDIR"] = str(scratch)
        said = self.complaint("solve", path)
        self.assertEqual(os.listdir(scratch), [])
        return said

    def test_a_package_is_found_with_or_without_its_folder(self):
        for prefix in ["", "own/"]:
            with self.subTest(prefix):
                entries = [(prefix + name, text) for name, text in PACKAGE.items()]
                path = self.zip(entries + [("__MACOSX/._own", "")])
                self.assertEqual(self.verdicts(path, SQUARE), {"sample/1": "AC", "secret/1": "WA"})

    def test_a_link_to_another_entry_is_kept(self):
        link = zipfile.ZipInfo("data/secret/2.ans")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        path = self.zip([(link, "../sample/1.ans"), ("data/secret/2.in", "2\n"), *PACKAGE.items()])
        self.assertEqual(self.verdicts(path, DOUBLE)["secret/2"], "AC")

    def test_unsafe_entries_are_refused_and_nothing_is_left(self):
        link = zipfile.ZipInfo("link")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        for entries, reason in [
            ([("../escaped", "x")], "outside its folder"),
            ([("a\\..\\..\\escaped", "x")], "outside its folder"),
            ([(str(self.folder / "tmp/escaped"), "x")], "outside its folder"),
            ([(link, str(self.folder))], "is a link"),
            ([(link, "../.."), ("link/escaped", "x")], "is a link"),
            ([("a", "1"), ("a", "2")], "twice"),
            ([("d/" * 33 + "a", "x")], "more than 32 folders deep"),
            ([(str(number), "") for number in range(50_001)], "more than 50000 entries"),
        ]:
            with self.subTest(reason):
                self.assertIn(reason, self.refusal(self.zip(entries)))

    def test_a_huge_encrypted_or_cut_zip_is_refused(self):
        path = self.zip([("1.in", "1\n")])
        whole = path.read_bytes()
        central = whole.index(b"PK\1\2")

        def patched(value, *offsets):
            data = bytearray(whole)
            for offset in offsets:
                data[offset:offset + len(value)] = value
            return data

        for data, reason in [
            (patched(struct.pack("<I", 3 << 30), 22, central + 24), "more than 2048 MiB"),
            (patched(b"\1", 6, central + 8), "encrypted"),
            (whole[:-30], "damaged"),
        ]:
            with self.subTest(reason):
                path.write_bytes(data)
                self.assertIn(reason, self.refusal(path))


if __name__ == "__main__":
    unittest.main()
