#!/usr/bin/env python3
"""Measures how soon `gauntlet fuzz` finds each wrong solution in cases/, and how small it ends.

docs/fuzzing.md sums up its tables. Exits with 1 if a target is missed.
"""

import argparse
import dataclasses
import json
import pathlib
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

CASES = pathlib.Path(__file__).resolve().parents[1] / "cases"
PROBLEMS = ("robots", "vacuum", "snake")
MOST_RUNS = 1000
MOST_MEDIAN_RUNS = 50
USUAL_SHRINK_RUNS = 300

# The length of a small counterexample that is known for each of these mistakes.
KNOWN_BYTES = {
    "robots/axes-swapped.cpp": 20,
    "robots/moved-robot-id.py": 32,
    "robots/turn-erases-robot.c": 32,
    "robots/wall-before-robot.py": 26,
    "vacuum/start-is-wall.cpp": 40,
    "vacuum/backs-through-walls.py": 40,
    "vacuum/rows-by-columns.cpp": 40,
    "vacuum/recursion-limit.py": 2188,
    "snake/start-not-body.cpp": 30,
    "snake/apple-stays.py": 34,
    "snake/clock-capped.c": 22,
    "snake/ShortTurnTable.java": 14,
    "snake/ReadBeforeBounds.java": 14,
}


@dataclasses.dataclass(frozen=True)
class Solution:
    problem: str
    path: pathlib.Path

    @property
    def name(self) -> str:
        return f"{self.problem}/{self.path.name}"

    @property
    def is_right(self) -> bool:
        return self.path.parent.name == "accepted"


@dataclasses.dataclass(frozen=True)
class Search:
    runs: int
    counterexample: str | None
    shrink_runs: int


class Bench:
    def __init__(self, gauntlet: pathlib.Path, seeds: int) -> None:
        self.gauntlet = gauntlet
        self.seeds = range(1, seeds + 1)
        self.misses: list[str] = []

    def fuzz(self, solution: Solution, seed: int, *options: str) -> Search:
        with tempfile.TemporaryDirectory() as folder:
            done = subprocess.run(
                [str(self.gauntlet), "fuzz", solution.problem, str(solution.path), "--json",
                 "--no-replay", "--no-explain", "--seed", str(seed), "--runs", str(MOST_RUNS),
                 "--out", folder, *options], stdout=subprocess.PIPE)
        if done.returncode not in (0, 1):
            sys.exit(f"gauntlet failed on {solution.name} with seed {seed}")
        result: dict[str, Any] = json.loads(done.stdout)["submissions"][0]
        found = next((one["input"] for one in result["counterexamples"]), None)
        return Search(result["runs"], found, result["shrink_runs"])

    def expect(self, held: bool, miss: str) -> None:
        if not held:
            self.misses.append(miss)

    def finding(self, solutions: Sequence[Solution]) -> Iterator[Sequence[object]]:
        yield ("Problem", "Wrong solutions", "Median runs", "Most runs", "Hardest to find",
               "Right solutions accused")
        for problem in sorted({one.problem for one in solutions}, key=PROBLEMS.index):
            runs: list[tuple[int, str]] = []
            right: list[Search] = []
            for solution in (one for one in solutions if one.problem == problem):
                for seed in self.seeds:
                    search = self.fuzz(solution, seed, "--no-shrink")
                    self.expect((search.counterexample is None) == solution.is_right,
                                f"{solution.name} is misjudged with seed {seed}")
                    if solution.is_right:
                        right.append(search)
                    else:
                        runs.append((search.runs, solution.path.name))
            if runs:
                median = statistics.median(count for count, _ in runs)
                self.expect(median <= MOST_MEDIAN_RUNS, f"{problem} needs {median:g} runs")
                accused = sum(search.counterexample is not None for search in right)
                yield (problem, len(runs) // len(self.seeds), f"{median:g}", max(runs)[0],
                       f"`{max(runs)[1]}`", f"{accused} of {len(right)} searches")

    def shrinking(self, solutions: Sequence[Solution]) -> Iterator[Sequence[object]]:
        yield ("Wrong solution", "Known bytes", "Median bytes", "Most bytes",
               "Median shrinking runs")
        all_runs: list[int] = []
        for solution in (one for one in solutions if one.name in KNOWN_BYTES):
            searches = [self.fuzz(solution, seed) for seed in self.seeds]
            sizes = [len(one.counterexample) for one in searches if one.counterexample]
            runs = [one.shrink_runs for one in searches]
            all_runs += runs
            self.expect(len(sizes) == len(searches), f"{solution.name} is not always found")
            if not sizes:
                continue
            known, median = KNOWN_BYTES[solution.name], statistics.median(sizes)
            self.expect(median <= known and max(sizes) <= 2 * known, f"{solution.name} ends long")
            yield (f"`{solution.name}`", known, f"{median:g}", max(sizes),
                   f"{statistics.median(runs):g}")
        self.expect(not all_runs or statistics.median(all_runs) <= USUAL_SHRINK_RUNS,
                    "shrinking takes too many runs")

    def steadiness(self, solutions: Sequence[Solution]) -> Iterator[Sequence[object]]:
        yield ("Wrong solution", "Same counterexample with 1 job and 2")
        for problem in PROBLEMS:
            wrong = next((one for one in solutions
                          if one.problem == problem and one.name in KNOWN_BYTES
                          and one.path.suffix in (".c", ".cpp")), None)
            if not wrong:
                continue
            same = sum(self.fuzz(wrong, seed, "--jobs", "1").counterexample
                       == self.fuzz(wrong, seed, "--jobs", "2").counterexample
                       for seed in self.seeds)
            self.expect(same == len(self.seeds), f"{wrong.name} depends on --jobs")
            yield (f"`{wrong.name}`", f"{same} of {len(self.seeds)} seeds")


def print_table(rows: Iterable[Sequence[object]]) -> None:
    for number, row in enumerate(rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
        if number == 0:
            print("|", " | ".join("---" for _ in row), "|")
    print()


def main() -> None:
    tables = {table.__name__: table for table in (Bench.finding, Bench.shrinking, Bench.steadiness)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gauntlet", type=pathlib.Path, help="the program to measure")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--table", choices=tables, help="print only this one")
    parser.add_argument("--only", default="", metavar="TEXT",
                        help="only the solutions with this in their name, such as snake/")
    options = parser.parse_args()

    everything = (Solution(problem, path) for problem in PROBLEMS
                  for path in sorted(CASES.glob(f"{problem}/submissions/*/*")))
    solutions = [one for one in everything if options.only in one.name]
    bench = Bench(options.gauntlet.resolve(), options.seeds)
    for name, table in tables.items():
        if options.table in (None, name):
            print_table(table(bench, solutions))
    if bench.misses:
        sys.exit("\n".join(f"Missed: {miss}" for miss in bench.misses))


if __name__ == "__main__":
    main()
