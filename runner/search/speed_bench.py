"""Times gauntlet beside the other ways of doing its job, for docs/performance.md's tables.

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
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

FIXTURES = pathlib.Path(__file__).resolve().parent / "fixtures"
CASES = FIXTURES.parents[2] / "cases"
PROBLEMS = sorted(case.parent.name for case in CASES.glob("*/problem.yaml"))
SEED = 1
INPUTS = 2000
Words = list[Any]

# Its arguments are the runs, and the commands that make an input, solve it, and are being tested.
SHELL_LOOP = """
for ((i = 1; i <= $1; i++)); do
  eval "$2"
  $3 <input >expected
  "${@:4}" <input >actual
  diff -q expected actual || exit
done"""

# By extension, each language's name and its target against the shell loop.
LANGUAGES = {"cpp": ("C++", 100), "py": ("Python", 60), "java": ("Java", 100), "js": ("Node", 100)}


def source(problem: str, extension: str) -> pathlib.Path:
    return min((CASES / problem / "submissions/accepted").glob(f"*.{extension}"))


class Bench:
    def __init__(self, options: argparse.Namespace, folder: pathlib.Path) -> None:
        self.options, self.folder = options, folder
        self.build: pathlib.Path = options.build.resolve()
        # In the order of their first round: the samples of each measure, and what to say of it.
        self.ratios: dict[tuple[str, str], list[float]] = collections.defaultdict(list)
        self.figures: dict[tuple[str, str], list[float]] = collections.defaultdict(list)
        self.round = self.edits = 0
        self.sandbox: str = options.sandbox

    def output(self, words: Words, status: int = 0, **settings: str) -> str:
        done = subprocess.run(list(map(str, words)), cwd=self.folder, capture_output=True,
                              text=True, errors="replace",
                              env={**os.environ, "XDG_CACHE_HOME": str(self.folder), **settings})
        if done.returncode != status:
            sys.exit(f"{words} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stdout

    def seconds(self, words: Words, status: int = 0) -> float:
        start = time.perf_counter()
        self.output(words, status)
        return time.perf_counter() - start

    def in_turn(self, *measures: Callable[[], float]) -> list[float]:
        """Every other round takes them backwards, so that a drift in speed favours none."""
        step = 1 if self.round % 2 == 0 else -1
        return [measure() for measure in measures[::step]][::step]

    def gauntlet(self, *words: Any, jobs: int = 1) -> Words:
        return [self.build / "bin/gauntlet", *words, "--jobs", jobs, "--seed", SEED,
                "--sandbox", self.options.sandbox]

    def spawn_loop(self, runs: int, words: Words) -> tuple[float, float]:
        """On snake's inputs: seconds a run, and the peak of memory in MB."""
        said = self.output([self.build / "runner/spawn_bench", self.inputs("snake"), runs, *words])
        seconds, kibibytes = map(float, said.split())
        return seconds / runs, kibibytes * 1024 / 1e6

    def make_inputs(self, problem: str) -> float:
        """Returns the seconds that one takes to make, solve and check."""
        return float(self.output([self.build / "runner/inputs_bench", problem, SEED, INPUTS,
                                  f"{problem}-inputs"])) / INPUTS

    @functools.cache
    def inputs(self, problem: str) -> str:
        """A folder with the first inputs of gauntlet's search."""
        self.make_inputs(problem)
        return f"{problem}-inputs"

    @functools.cache
    def compiled(self, file: pathlib.Path, *flags: str) -> str:
        name = f"./{file.stem}{''.join(flags)}"
        self.output(["gcc" if file.suffix == ".c" else "g++", "-O2", *flags, file, "-o", name])
        return name

    @functools.cache
    def ordinary_command(self, file: pathlib.Path) -> Words:
        """How a contestant would run a solution, with the real interpreter and not a shim."""
        if file.suffix == ".java":
            self.output(["javac", "-d", ".", file])
            return ["java", file.stem]
        if file.suffix == ".py":
            return [self.output(["python3", "-c", "import sys; print(sys.executable)"]).strip(),
                    file]
        return ["node", file] if file.suffix == ".js" else [self.compiled(file)]

    @functools.cache
    def fuzz_command(self, problem: str, file: pathlib.Path, *flags: str) -> Words:
        """Runs it once, which builds all that it needs."""
        words = ["fuzz", problem, file, "--no-replay", "--json", *flags]
        self.sandbox = json.loads(self.output(self.gauntlet(*words, "--runs", 300)))["sandbox"]
        return words

    def fuzz_rate(self, problem: str, file: pathlib.Path, jobs: int = 1, cores: int = 0,
                  flags: tuple[str, ...] = ("--blind",)) -> float:
        """With `cores`, gauntlet and all that it starts are kept on that many."""
        words = self.gauntlet(*self.fuzz_command(problem, file, *flags), "--budget",
                              self.options.seconds, jobs=jobs)
        if cores:
            chosen = sorted(os.sched_getaffinity(0))[:cores]
            words = ["taskset", "--cpu-list", ",".join(map(str, chosen)), *words]
        start = time.perf_counter()
        (result,) = json.loads(self.output(words))["submissions"]
        return float(result["runs"]) / (time.perf_counter() - start)

    def shell_rate(self, problem: str, file: pathlib.Path, making: str = "") -> float:
        """Unless told how to make inputs, it copies some of those that gauntlet starts with."""
        runs = 100 if file.suffix == ".cpp" and not making else 16
        making = making or (f"{self.compiled(FIXTURES / 'replay_input.cpp')} "
                            f"{self.inputs(problem)}/$((i * {INPUTS // runs} - 1)).in >input")
        return runs / self.seconds(["bash", "-c", SHELL_LOOP, "loop", runs, making,
                                    self.compiled(source(problem, "cpp")),
                                    *self.ordinary_command(file)])

    def against_shell(self, name: str, ours: Callable[[], float],
                      theirs: Callable[[], float]) -> float:
        our_rate, their_rate = self.in_turn(ours, theirs)
        self.figures[f"`fuzz`, {name}", "runs/s"].append(our_rate)
        self.figures[f"Shell loop, {name}", "runs/s"].append(their_rate)
        return our_rate / their_rate

    def measure_language(self, extension: str) -> None:
        name, target = LANGUAGES[extension]
        ratios = []
        for problem in self.options.problems:
            file = source(problem, extension)
            ratios.append(self.against_shell(f"{name}, {problem}",
                                             functools.partial(self.fuzz_rate, problem, file),
                                             functools.partial(self.shell_rate, problem, file)))
        self.ratios[f"{name} against the shell loop, the slowest problem", f"≥ {target}"].append(
            min(ratios))

    @functools.cache
    def own_problem(self, name: str, *files: pathlib.Path) -> str:
        (self.folder / name).mkdir()
        for file in files:
            shutil.copy(file, self.folder / name)
        shutil.copy(source("snake", "cpp"), self.folder / name / "reference.cpp")
        return name

    def measure_own(self) -> None:
        solution = source("snake", "cpp")
        formatted = self.own_problem("formatted", CASES / "snake/input.format")
        self.ratios["An own problem with a format, against the shell loop", "≥ 60"].append(
            self.against_shell("a format", lambda: self.fuzz_rate(formatted, solution),
                               lambda: self.shell_rate("snake", solution)))
        self.figures["`fuzz`, a format, without `--blind`", "runs/s"].append(
            self.fuzz_rate(formatted, solution, flags=()))

        scripts = sorted((FIXTURES / "scripted_snake").glob("*.py"))
        scripted = self.own_problem("scripted", *scripts)
        generator, validator = (shlex.join(map(str, self.ordinary_command(script)))
                                for script in scripts)
        making = f"{generator} $i >input; {validator} <input || exit"
        self.ratios["With a Python generator and validator", "≥ 20"].append(
            self.against_shell("a generator", lambda: self.fuzz_rate(scripted, solution),
                               lambda: self.shell_rate("snake", solution, making)))

    def afl_rate(self) -> float:
        if not (self.folder / "seeds").exists():
            (self.folder / "seeds").mkdir()
            for index in range(0, INPUTS, INPUTS // 20):
                shutil.copy(self.folder / self.inputs("snake") / f"{index}.in",
                            self.folder / "seeds")
            self.output(["afl-clang-fast++", "-O2", "-I", source("snake", "cpp").parent,
                         FIXTURES / "persistent_snake.cpp", "-o", "persistent"])
        start = time.perf_counter()
        self.output(["afl-fuzz", "-i", "seeds", "-o", f"afl{self.round}", "-s", SEED, "-V",
                     round(self.options.seconds), "./persistent"], AFL_NO_UI="1",
                    AFL_SKIP_CPUFREQ="1", AFL_TRY_AFFINITY="1",
                    AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES="1")
        taken = time.perf_counter() - start
        stats = (self.folder / f"afl{self.round}/default/fuzzer_stats").read_text()
        return int(re.findall(r"execs_done\s*: (\d+)", stats)[0]) / taken

    def measure_afl(self) -> None:
        if not shutil.which("afl-fuzz"):
            sys.exit("This row needs the package afl++. Leave it out with --only.")
        ours, theirs = self.in_turn(lambda: self.fuzz_rate("snake", source("snake", "cpp")),
                                    self.afl_rate)
        self.figures["AFL++, persistent mode", "runs/s"].append(theirs)
        self.ratios["C++ against AFL++ in persistent mode", "≥ 0.5"].append(ours / theirs)

    def measure_jobs(self) -> None:
        """Left free, one job spreads over both cores, and pays for waking an idle one."""
        rate = functools.partial(self.fuzz_rate, "snake", source("snake", "cpp"))
        one, two, free = self.in_turn(lambda: rate(cores=1), lambda: rate(jobs=2, cores=2), rate)
        self.ratios["2 jobs on 2 cores against 1 job on 1", "≥ 1.7"].append(two / one)
        self.figures["1 job on any core against 1 job on 1", "ratio"].append(free / one)
        self.figures["Making, solving and checking an input", "µs"].append(
            self.make_inputs("snake") * 1e6)

    def case_time(self, submission: Any) -> float:
        many = self.inputs("snake")
        (self.folder / "one").mkdir(exist_ok=True)
        for name in ("0.in", "0.ans"):
            shutil.copy(self.folder / many / name, self.folder / "one")
        _, for_many, for_one = (
            self.seconds(self.gauntlet("grade", "snake", submission, "--cases", cases))
            for cases in ("one", many, "one"))
        return (for_many - for_one) / (INPUTS - 1)

    def measure_grade(self) -> None:
        solution = source("snake", "cpp")
        binary = self.compiled(solution)
        dynamic, _ = self.spawn_loop(INPUTS, [binary])
        static, _ = self.spawn_loop(INPUTS, [self.compiled(solution, "-static")])
        of_source, of_binary = self.case_time(solution), self.case_time(binary)
        self.figures["`grade`, C++ source", "µs a case"].append(of_source * 1e6)
        for name, ratio in [("a dynamic binary", of_binary / dynamic),
                            ("C++ source, linked statically", of_source / static)]:
            self.ratios[f"`grade` against the spawn loop: {name}", "≤ 1.25"].append(ratio)
        seconds, peak = self.spawn_loop(1, self.gauntlet("grade", "snake", solution))
        self.ratios["`grade` on the whole test set: seconds", "≤ 0.5"].append(seconds)
        self.ratios["`grade` on the whole test set: MB of its own", "≤ 30"].append(peak)

    def dialogue_time(self, exchanges: int) -> float:
        problem = self.folder / f"dialogue{exchanges}"
        problem.mkdir(exist_ok=True)
        shutil.copy(FIXTURES / "doubling_interactor.c", problem / "interactor.c")
        (problem / "gauntlet.yaml").write_text("interactor_protocol: icpc\n")
        (problem / "1.in").write_text(f"{exchanges}\n")
        (problem / "1.ans").write_text("\n")
        return self.seconds(self.gauntlet("grade", problem, FIXTURES / "doubling.c",
                                          "--time-limit", 30))

    def measure_dialogue(self) -> None:
        exchanges = 100_000
        self.dialogue_time(1)
        (self.folder / "count").write_text(f"{exchanges}\n")
        joined = (f"rm -f back; mkfifo back; {self.compiled(FIXTURES / 'doubling.c')} <back | "
                  f"{self.compiled(FIXTURES / 'doubling_interactor.c')} count >back")
        ours, theirs = self.in_turn(lambda: self.dialogue_time(exchanges),
                                    lambda: self.seconds(["bash", "-c", joined], status=42))
        self.ratios["`grade` with 100,000 exchanges against plain pipes", "≤ 1.5"].append(
            ours / theirs)

    def time_an_edit(self) -> tuple[float, float]:
        """Seconds from an unseen, wrong source to the report, and those of `g++ -O2` alone."""
        wrong = CASES / "snake/submissions/wrong_answer/start-not-body.cpp"
        self.edits += 1
        (self.folder / "edited.cpp").write_text(
            f"#include <bits/stdc++.h>\n{wrong.read_text()}int edit = {self.edits};\n")
        fuzz = self.gauntlet("fuzz", "snake", "edited.cpp", "--no-replay")
        return self.seconds(fuzz, status=1), self.seconds(["g++", "-O2", "edited.cpp"])

    def measure_edit(self) -> None:
        while self.edits < 2:  # The precompiled header is made when it is wanted a second time.
            self.time_an_edit()
        ours, theirs = self.time_an_edit()
        self.figures["From an edit to a counterexample", "ms"].append(ours * 1000)
        self.ratios["From an edit to a counterexample, against `g++ -O2`", "≤ 0.6"].append(
            ours / theirs)

    def measure_memory(self) -> None:
        if self.round > 0:
            return  # Memory does not vary with the machine's load.
        leaky = self.folder / "leaky.cpp"
        leaky.write_text(source("snake", "cpp").read_text()
                         + "char* volatile leaked = new char[20000]();\n")
        fuzz = self.fuzz_command("snake", leaky, "--blind")
        peaks = []
        for runs in (100_000, 1_000_000):
            peaks.append(self.spawn_loop(1, self.gauntlet(*fuzz, "--runs", runs, jobs=2))[1])
            self.figures[f"Peak memory over {runs:,} runs that leak", "MB"].append(peaks[-1])
        self.ratios["Memory over a million runs against 100,000", "≤ 1.1"].append(
            peaks[1] / peaks[0])


PARTS: dict[str, Callable[[Bench], None]] = {
    **{extension: functools.partial(Bench.measure_language, extension=extension)
       for extension in LANGUAGES},
    "own": Bench.measure_own, "afl": Bench.measure_afl, "jobs": Bench.measure_jobs,
    "grade": Bench.measure_grade, "dialogue": Bench.measure_dialogue, "edit": Bench.measure_edit,
    "memory": Bench.measure_memory}


def summary(samples: list[float]) -> str:
    """The cells for the median and the spread."""
    middle, least, most = (f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"
                           for value in (statistics.median(samples), min(samples), max(samples)))
    return f"{middle} | {least} to {most}" if len(samples) > 1 else f"{middle} | one round"


def is_met(target: str, value: float) -> bool:
    relation, bound = target.split()
    return value >= float(bound) if relation == "≥" else value <= float(bound)


def print_tables(bench: Bench) -> None:
    options = bench.options
    model = re.search(r"model name\s*: (.*)", pathlib.Path("/proc/cpuinfo").read_text())
    print(f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else os.uname().machine}, "
          f"Linux {os.uname().release.split('-')[0]}, sandbox `{bench.sandbox}`, "
          f"{options.rounds} rounds, searches of {options.seconds:g} s.\n")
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
    parser.add_argument("--seconds", type=float, default=4, help="the length of one search")
    parser.add_argument("--problems", nargs="+", choices=PROBLEMS, default=PROBLEMS)
    parser.add_argument("--sandbox", default="auto")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="speed-bench-") as folder:
        bench = Bench(options, pathlib.Path(folder))
        for bench.round in range(options.rounds):
            print(f"Round {bench.round + 1} of {options.rounds}", file=sys.stderr)
            for part in options.only:
                PARTS[part](bench)
        print_tables(bench)


if __name__ == "__main__":
    main()
