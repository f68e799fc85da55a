"""The README and the manual say what the program does."""

import re
import shlex
import shutil
import unittest

from harness import ROOT, GauntletTest

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md")]


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(GauntletTest):
    def test_the_first_command_prints_what_the_readme_shows(self):
        command, shown = re.findall(r"(?s)```\w*\n(.*?)```", PAGES[0].read_text())[:2]
        _cd, folder, _run, *words = shlex.split(command)
        shutil.copytree(ROOT / folder, self.folder, dirs_exist_ok=True)
        printed = self.gauntlet(*words, "--seed", 1, status=1).stdout
        for part in shown.split("...\n"):
            self.assertIn(part, printed)

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            prose = re.sub(r"(?s)```.*?```", "", page.read_text())
            for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
                with self.subTest(page=page.name, file=file, anchor=anchor):
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors_in(target))

    def test_every_option_is_in_the_manual(self):
        manual = (ROOT / "docs/commands.md").read_text()
        for command in re.findall(r"^  ([a-z]+)  ", self.gauntlet("--help").stdout, re.MULTILINE):
            options = self.gauntlet(command, "--help").stdout
            for option in re.findall(r"^  (--[a-z-]+)", options, re.MULTILINE):
                self.assertRegex(manual, f"`{option}[` ]", command)


if __name__ == "__main__":
    unittest.main()
