"""Completion in real shells, the man page, and --watch."""

import json
import os
import signal
import subprocess
import unittest

from harness import GauntletTest


class Completion(GauntletTest):
    def shell(self, *words):
        return subprocess.run(words, cwd=self.folder, capture_output=True, text=True, check=True,
                              env=dict(os.environ, HOME=str(self.folder)))

    def script(self, shell):
        self.write("main.cpp", "")
        return self.write("scripts/_gauntlet", self.gauntlet("completion", shell).stdout)

    def check(self, offered):
        self.assertEqual(offered("gauntlet gra"), ["grade"])
        self.assertEqual(offered("gauntlet grade sn"), ["snake"])
        self.assertEqual(offered("gauntlet grade snake mai"), ["main.cpp"])
        self.assertEqual(offered("gauntlet fuzz snake --keep"), ["--keep-going"])
        self.assertEqual(offered("gauntlet grade snake --keep"), [])
        self.assertEqual(offered("gauntlet fuzz snake --compare tok"), ["tokens"])
        self.assertEqual(offered("gauntlet grade snake --csv mai"), ["main.cpp"])

    def test_bash(self):
        driver = ('source "$0"; COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); '
                  '_gauntlet gauntlet "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; '
                  'echo "${COMPREPLY[@]}"')
        script = self.script("bash")
        self.check(lambda line: self.shell("bash", "-c", driver, script, line).stdout.split())

    def test_fish(self):
        driver = "source $argv[1]; complete -C $argv[2] | cut -f1"
        script = self.script("fish")
        self.check(lambda line: self.shell("fish", "-N", "-c", driver, script, line).stdout.split())

    def test_zsh(self):
        # zsh completes only in its line editor, so one is started on a terminal of its own.
        self.write(".zshrc", """
            fpath=($HOME/scripts $fpath); autoload -U compinit; compinit -u
            show() { print -r "<<$BUFFER>>"; exit }
            zle -N show; bindkey '^X' show; PS1=ready
            """)
        driver = ("zmodload zsh/zpty; zpty inner zsh -d -i; zpty -r inner seen '*ready*'; "
                  "zpty -wn inner $1$'\\t\\C-x'; zpty -r inner seen '*<<*>>*'; print -r $seen")
        self.script("zsh")

        def offered(line):
            shown = self.shell("zsh", "-fc", driver, "zsh", line).stdout
            completed = shown.rpartition("<<")[2].partition(">>")[0]
            return [] if completed == line else completed.split()[-1:]
        self.check(offered)

    def test_an_unknown_shell_is_refused(self):
        self.assertIn("'bash'", self.gauntlet("completion", "bsah", status=2).stderr)

    def test_the_man_page_renders_without_warnings_and_holds_the_options(self):
        page = self.write("gauntlet.1", self.gauntlet("man").stdout)
        shown = self.shell("groff", "-man", "-ww", "-Tascii", "-P-cbou", page)
        self.assertEqual(shown.stderr, "")
        self.assertIn("--time-limit SECONDS", shown.stdout)
        self.assertIn("gauntlet init maxsum", shown.stdout)


class Watch(GauntletTest):
    def next_result(self, process):
        text = ""
        while True:
            line = process.stdout.readline()
            self.assertTrue(line, "it ended")
            text += line
            try:
                return json.loads(text)["submissions"][0]
            except ValueError:
                continue

    def test_each_save_runs_again_with_the_last_counterexample_first(self):
        self.write("sum/input.format", "a: 1..50")
        self.write("sum/reference.py", "print(input())")
        for number in (1, 2, 30):
            self.write(f"sum/{number}.in", f"{number}\n")
        for command, *words in (["grade"], ["fuzz", "--runs", "30", "--no-replay"]):
            with self.subTest(command):
                self.write("mine.py", "print(min(int(input()), 9))")
                process = self.start(command, "sum", "mine.py", *words, "--watch", "--json",
                                     "--no-explain")
                self.assertEqual(self.next_result(process)["counterexamples"][0]["input"], "10\n")

                # As editors save: another file takes the name.
                self.write("new", "print(min(int(input()), 8))").rename(self.folder / "mine.py")
                again = self.next_result(process)["counterexamples"][0]
                self.assertEqual((again["index"], again["original_bytes"]), (0, 3))

                self.write("mine.py", "print(input())")
                self.assertEqual(self.next_result(process)["verdict"], "AC")
                process.send_signal(signal.SIGINT)
                self.assertEqual(process.wait(), 130)

    def test_a_wrong_call_does_not_wait(self):
        self.gauntlet("grade", "snake", "missing.py", "--watch", status=2)


if __name__ == "__main__":
    unittest.main()
