"""The CSV and JUnit reports, read back by other people's parsers."""

import csv
import unittest
from xml.etree import ElementTree

from harness import GauntletTest

NOISE = r"""
    import sys
    sys.stdout.buffer.write(b']]></a>&"\x00\x1b[31m\xff\xed\xa0\x80\xef\xbf\xbe\xef\xbf\xbf\r\n')
"""


class ReportFiles(GauntletTest):
    def grade_class(self, *options):
        self.write("games/1.in", "2\n0\n1\n1 L\n")
        self.write("games/1.ans", "2\n")
        self.write("class/=1+1.py", "print(2)")
        self.write('class/a,"b"\n<c>&.py', NOISE)
        self.write("class/김민수.c", "int main( {")
        self.gauntlet("grade", "snake", "class", "--cases", "games", *options, status=1)

    def test_the_csv_has_a_row_for_each_student_and_no_formula(self):
        self.grade_class("--csv", "grades.csv", "--all")
        self.assertTrue((self.folder / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf"))
        with open(self.folder / "grades.csv", encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file, strict=True))
        self.assertEqual([(row["name"], row["verdict"], float(row["score"])) for row in rows],
                         [("'=1+1.py", "AC", 100), ('a,"b"\\n<c>&.py', "WA", 0),
                          ("김민수.c", "CE", 0)])

    def test_the_junit_file_is_well_formed_whatever_was_printed(self):
        self.grade_class("--junit", "junit.xml", "--shrink")
        right, noisy, broken = ElementTree.parse(self.folder / "junit.xml").getroot()
        self.assertEqual([len(case) for case in right], [0])
        self.assertIn(']]></a>&"', noisy.find("testcase/failure").text)
        self.assertEqual(broken.get("name"), "김민수.c")
        self.assertIn("error", broken.find("testcase/failure").get("message"))

    def test_a_package_is_red_in_junit_only_when_a_promise_is_broken(self):
        self.write("sum/problem.yaml", "name: Sum\n")
        self.write("sum/data/secret/1.in", "1 2\n")
        self.write("sum/data/secret/1.ans", "3\n")
        self.write("sum/submissions/accepted/right.py", "print(3)")
        for printed, failures in [(4, 0), (3, 1)]:
            self.write("sum/submissions/wrong_answer/wrong.py", f"print({printed})")
            self.gauntlet("grade", "sum", "--junit", "junit.xml", status=failures)
            suites = ElementTree.parse(self.folder / "junit.xml")
            self.assertEqual(len(suites.findall(".//failure")), failures)


if __name__ == "__main__":
    unittest.main()
