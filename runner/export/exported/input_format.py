#!/usr/bin/env python3
"""An input validator: it exits with 42 if standard input is legal, and with 43 if it is not.

`read_input`, at the end, was written from input.format. The rest is the same for every problem.
"""

from __future__ import annotations

import re
import sys
from collections import Counter, defaultdict
from typing import Callable, Hashable, NoReturn, Sequence

NUMBER = re.compile(r"(-?)(0|[1-9][0-9]{0,18})(?:\.([0-9]+))?")


class Reader:
    """Takes only the clean form: single spaces, LF, and a final newline."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.line = 0
        self.start_line()

    def reject(self, reason: str) -> NoReturn:
        print(f"near line {self.line + 1}: {reason}", file=sys.stderr)
        sys.exit(43)

    def require(self, holds: bool, rule: str) -> None:
        if not holds:
            self.reject(f"the input breaks the rule {rule}")

    def start_line(self) -> None:
        line = self.lines[self.line]
        self.words = line.split(" ")[::-1] if line else []
        if "" in self.words:
            self.reject("there is a space too many")

    def end_line(self) -> None:
        if self.words or self.line + 1 == len(self.lines):
            self.reject("a newline should come next")
        self.line += 1
        self.start_line()

    def end_input(self) -> None:
        if self.words or self.line + 1 < len(self.lines):
            self.reject("the input should have ended")

    def word(self, name: str) -> str:
        if not self.words:
            self.reject(f"{name} is missing")
        return self.words.pop()

    def number(self, name: str, low: int, high: int, places: int = 0) -> int:
        """The number and its bounds are multiplied by ten for each decimal place."""
        word = self.word(name)
        match = NUMBER.fullmatch(word)
        if not match or len(match[3] or "") != places:
            self.reject(f"{name} is {word[:40]!r}, not a plain number with {places} decimals")
        value = int(match[1] + match[2] + (match[3] or ""))
        if not max(low, -(2**63)) <= value <= min(high, 2**63 - 1) or (match[1] and value == 0):
            self.reject(f"{name} is {word}, which is outside its bounds")
        return value

    def choice(self, name: str, words: list[str]) -> int:
        word = self.word(name)
        if word not in words:
            self.reject(f"{name} is {word[:40]!r}, but must be one of {words}")
        return words.index(word)

    def string(self, name: str, shortest: int, longest: int, alphabet: str) -> str:
        word = "" if longest <= 0 or (shortest <= 0 and not self.words) else self.word(name)
        if not shortest <= len(word) <= max(longest, 0) or word.strip(alphabet):
            self.reject(f"{name} must be {shortest} to {longest} of the characters {alphabet}")
        return word


def power(base: int, exponent: int) -> int:
    """Exact wherever the result fits in 64 bits."""
    return int(base ** min(exponent, 128 + exponent % 2))


def distinct(*columns: Sequence[Hashable]) -> bool:
    return len(set(zip(*columns))) == len(columns[0])


def increasing(values: list[int]) -> bool:
    return values == sorted(set(values))


def decreasing(values: list[int]) -> bool:
    return increasing(values[::-1])


def is_sorted(values: list[int]) -> bool:
    return values == sorted(values)


def different(sources: list[int], targets: list[int]) -> bool:
    return all(source != target for source, target in zip(sources, targets))


def simple(sources: list[int], targets: list[int]) -> bool:
    edges = [frozenset(edge) for edge in zip(sources, targets)]
    return different(sources, targets) and distinct(edges)


def connected(sources: list[int], targets: list[int], low: int, high: int) -> bool:
    neighbours = defaultdict(list)
    for source, target in zip(sources + targets, targets + sources):
        neighbours[source].append(target)
    reached, waiting = {low}, [low]
    while waiting:
        new = set(neighbours.get(waiting.pop(), [])) - reached
        reached |= new
        waiting += new
    return len(reached) > high - low and all(low <= vertex <= high for vertex in neighbours)


def tree(sources: list[int], targets: list[int], low: int, high: int) -> bool:
    return len(sources) == max(high - low, 0) and connected(sources, targets, low, high)


def acyclic(sources: list[int], targets: list[int]) -> bool:
    leaving = defaultdict(list)
    for source, target in zip(sources, targets):
        leaving[source].append(target)
    entering = Counter(targets)
    free = [vertex for vertex in leaving if entering[vertex] == 0]
    while free:
        for target in leaving.pop(free.pop(), []):
            entering[target] -= 1
            if entering[target] == 0:
                free.append(target)
    return not leaving


def once(strings: list[str], marks: str) -> bool:
    return all("".join(strings).count(mark) == 1 for mark in marks)


def validate(read: Callable[[Reader], None]) -> NoReturn:
    reader = Reader(sys.stdin.buffer.read().decode("utf-8", "replace"))
    read(reader)
    reader.end_input()
    sys.exit(42)
