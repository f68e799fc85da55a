"""Times gauntlet beside a shell loop and a bare spawn loop, for docs/performance.md's tables.

Each round measures everything once, gauntlet next to its baseline, and a ratio is taken within
a round. Times are those of whole commands, start-up included, with a warm build cache.
"""

import argparse
import collections
import functools
import json
import os
import pathlib
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

HERE = pathlib.Path(__file__).resolve().parent
CASES = HERE.parents[1] / "cases"
SEED = 1
INPUTS = 2000
Words = list[Any]

SHELL_LOOP = """
for ((i = 0; i < $1; i++)); do
  ./generator "inputs/$((i * $2)).in" >input
  ./solution <input >expected
  "${@:3}" <input >actual
  diff -q expected actual || exit
done"""

# Each language's name, extension and target against the shell loop.
LANGUAGES = [("C++", "cpp", 10), ("Python", "py", 8), ("Java", "java", 30), ("Node", "js", 5)]


class Bench:
    def __init__(self, options: argparse.Namespace, folder: pathlib.Path) -> None:
        self.options, self.folder = options, folder
        self.build: pathlib.Path = options.build.resolve()
        # In the order of their first round: the samples of each measure, and what to say of it.
        self.ratios: dict[tuple[str, str], list[float]] = collections.defaultdict(list)
        self.figures: dict[tuple[str, str], list[float]] = collections.defaultdict(list)
        self.edits = 0

    def output(self, words: Words, status: int = 0) -> str:
        done = subprocess.run(list(map(str, words)), cwd=self.folder, capture_output=True,
                              text=True, env={**os.environ, "XDG_CACHE_HOME": str(self.folder)})
        if done.returncode != status:
            sys.exit(f"{words} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stdout

    def seconds(self, words: Words, status: int = 0) -> float:
        start = time.perf_counter()
        self.output(words, status)
        return time.perf_counter() - start

    def gauntlet(self, command: str, *words: Any, jobs: int = 1) -> Words:
        return [self.build / "bin/gauntlet", command, self.options.problem, *words, "--jobs", jobs,
                "--seed", SEED, "--sandbox", self.options.sandbox]

    def source(self, extension: str) -> pathlib.Path:
        problem: str = self.options.problem
        return min((CASES / problem / "submissions/accepted").glob(f"*.{extension}"))

    def spawn_loop(self, runs: int, words: Words) -> tuple[float, float]:
        """Seconds a run, and the peak of memory in MB."""
        said = self.output([self.build / "runner/spawn_bench", "inputs", runs, *words])
        seconds, kibibytes = map(float, said.split())
        return seconds / runs, kibibytes * 1024 / 1e6

    def fuzz_rate(self, extension: str, jobs: int = 1) -> float:
        start = time.perf_counter()
        said = self.output(self.gauntlet("fuzz", self.source(extension), "--no-replay", "--json",
                                         "--budget", self.options.seconds, jobs=jobs))
        (result,) = json.loads(said)["submissions"]
        return float(result["runs"]) / (time.perf_counter() - start)

    @functools.cache
    def ordinary_command(self, extension: str) -> Words:
        """How a contestant would run the solution, with the real interpreter and not a shim."""
        source = self.source(extension)
        if extension == "java":
            self.output(["javac", "-d", ".", source])
            return ["java", next(self.folder.rglob(f"{source.stem}.class")).stem]
        if extension == "py":
            return [self.output(["python3", "-c", "import sys; print(sys.executable)"]).strip(),
                    source]
        return ["node", source] if extension == "js" else ["./solution"]

    def shell_rate(self, extension: str) -> float:
        """On inputs spread evenly over the first ones of the search."""
        runs = 250 if extension == "cpp" else 40
        return runs / self.seconds(["bash", "-c", SHELL_LOOP, "loop", runs, INPUTS // runs,
                                    *self.ordinary_command(extension)])

    def make_inputs(self) -> float:
        """Returns the seconds that one takes to make, solve and check."""
        return float(self.output([self.build / "runner/inputs_bench", self.options.problem, SEED,
                                  INPUTS, "inputs"])) / INPUTS

    def prepare(self) -> str:
        """Builds everything once. Returns the sandbox in use."""
        self.make_inputs()
        (self.folder / "one").mkdir()
        for name in ("0.in", "0.ans"):
            shutil.copy(self.folder / "inputs" / name, self.folder / "one")
        self.output(["g++", "-O2", HERE / "fixtures/replay_input.cpp", "-o", "generator"])
        self.output(["g++", "-O2", self.source("cpp"), "-o", "solution"])
        self.output(["g++", "-O2", "-static", self.source("cpp"), "-o", "static"])
        for _, extension, _ in LANGUAGES:
            said = self.output(self.gauntlet("fuzz", self.source(extension), "--runs", 5, "--json"))
        return str(json.loads(said)["sandbox"])

    def measure_fuzz(self) -> None:
        for name, extension, target in LANGUAGES:
            ours, theirs = self.fuzz_rate(extension), self.shell_rate(extension)
            self.figures[f"`fuzz`, {name}", "runs/s"].append(ours)
            self.figures[f"Shell loop, {name}", "runs/s"].append(theirs)
            self.ratios[f"`fuzz` against the shell loop, {name}", f"≥ {target}"].append(
                ours / theirs)

    def measure_jobs(self) -> None:
        bare, _ = self.spawn_loop(INPUTS, ["./solution"])
        one, two = self.fuzz_rate("cpp"), self.fuzz_rate("cpp", jobs=2)
        self.ratios["`fuzz` on C++ against the spawn loop", "≥ 2.5"].append(one * bare)
        self.ratios["`fuzz` on C++, 2 jobs against 1", "≥ 1.7"].append(two / one)
        self.figures["Making, solving and checking an input", "µs"].append(self.make_inputs() * 1e6)

    def case_time(self, submission: Any) -> float:
        many, one = (self.seconds(self.gauntlet("grade", submission, "--cases", cases))
                     for cases in ("inputs", "one"))
        return (many - one) / (INPUTS - 1)

    def measure_grade(self) -> None:
        dynamic, _ = self.spawn_loop(INPUTS, ["./solution"])
        static, _ = self.spawn_loop(INPUTS, ["./static"])
        of_source, of_binary = self.case_time(self.source("cpp")), self.case_time("solution")
        for name, time_taken in [("Spawn loop, dynamic build", dynamic),
                                 ("Spawn loop, static build", static),
                                 ("`grade`, C++ source", of_source),
                                 ("`grade`, dynamic build", of_binary)]:
            self.figures[name, "µs a case"].append(time_taken * 1e6)
        for name, ratio in [("C++ source, against the spawn loop", of_source / dynamic),
                            ("the spawn loop's own binary", of_binary / dynamic),
                            ("C++ source, against a static spawn loop", of_source / static)]:
            self.ratios[f"`grade`, time a case: {name}", "≤ 1.25"].append(ratio)
        seconds, peak = self.spawn_loop(1, self.gauntlet("grade", self.source("cpp")))
        self.ratios["`grade` on the whole test set: seconds", "≤ 0.5"].append(seconds)
        self.ratios["`grade` on the whole test set: MB of its own", "≤ 30"].append(peak)

    def time_an_edit(self) -> tuple[float, float]:
        """Seconds from an unseen, wrong source to the report, and those of `g++ -O2` alone."""
        wrong = CASES / "snake/submissions/wrong_answer/start-not-body.cpp"
        self.edits += 1
        (self.folder / "edited.cpp").write_text(
            f"#include <bits/stdc++.h>\n{wrong.read_text()}int edit = {self.edits};\n")
        fuzz = self.gauntlet("fuzz", "edited.cpp", "--no-replay")
        fuzz[2] = "snake"
        return self.seconds(fuzz, status=1), self.seconds(["g++", "-O2", "edited.cpp"])

    def measure_edit(self) -> None:
        while self.edits < 2:  # The precompiled header is made when it is wanted a second time.
            self.time_an_edit()
        ours, theirs = self.time_an_edit()
        self.figures["From an edit to a counterexample", "ms"].append(ours * 1000)
        self.figures["`g++ -O2` alone", "ms"].append(theirs * 1000)
        self.ratios["From an edit to a counterexample, against `g++ -O2`", "≤ 0.6"].append(
            ours / theirs)

    def measure_memory(self) -> None:
        peaks = []
        for runs in (10_000, 100_000):
            fuzz = self.gauntlet("fuzz", self.source("cpp"), "--runs", runs, jobs=2)
            peaks.append(self.spawn_loop(1, fuzz)[1])
            self.figures[f"`fuzz`, peak memory over {runs:,} runs", "MB"].append(peaks[-1])
        self.ratios["`fuzz`, memory over 100,000 runs against 10,000", "≤ 1.1"].append(
            peaks[1] / peaks[0])


PARTS: dict[str, Callable[[Bench], None]] = {
    "fuzz": Bench.measure_fuzz, "jobs": Bench.measure_jobs, "grade": Bench.measure_grade,
    "edit": Bench.measure_edit, "memory": Bench.measure_memory}


def summary(samples: list[float]) -> str:
    """The cells for the median and the spread."""
    middle, least, most = (f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"
                           for value in (statistics.median(samples), min(samples), max(samples)))
    return f"{middle} | {least} to {most}" if len(samples) > 1 else f"{middle} | one round"


def is_met(target: str, value: float) -> bool:
    relation, bound = target.split()
    return value >= float(bound) if relation == "≥" else value <= float(bound)


def print_tables(bench: Bench, sandbox: str) -> None:
    options = bench.options
    model = re.search(r"model name\s*: (.*)", pathlib.Path("/proc/cpuinfo").read_text())
    print(f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else os.uname().machine}, "
          f"Linux {os.uname().release.split('-')[0]}, sandbox `{sandbox}`, problem "
          f"`{options.problem}`, {options.rounds} rounds, searches of {options.seconds:g} s.\n")
    print("| Measure | Median | Spread | Target | Met |\n| --- | --- | --- | --- | --- |")
    for (name, target), samples in bench.ratios.items():
        met = "yes" if is_met(target, statistics.median(samples)) else "no"
        print(f"| {name} | {summary(samples)} | {target} | {met} |")
    print("\n| Figure | Median | Spread | Unit |\n| --- | --- | --- | --- |")
    for (name, unit), samples in bench.figures.items():
        print(f"| {name} | {summary(samples)} | {unit} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=pathlib.Path, help="the build folder")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=10, help="the length of one search")
    parser.add_argument("--problem", default="snake",
                        choices=sorted(case.parent.name for case in CASES.glob("*/problem.yaml")))
    parser.add_argument("--sandbox", default="auto")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="speed-bench-") as folder:
        bench = Bench(options, pathlib.Path(folder))
        sandbox = bench.prepare()
        for done in range(options.rounds):
            print(f"Round {done + 1} of {options.rounds}", file=sys.stderr)
            for part in options.only:
                if part != "memory" or done == 0:  # Memory does not vary with the machine's load.
                    PARTS[part](bench)
        print_tables(bench, sandbox)


if __name__ == "__main__":
    main()
