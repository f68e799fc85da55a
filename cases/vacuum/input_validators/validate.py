#!/usr/bin/env python3
"""Exits with 42 if standard input is a legal vacuum input in its clean form, and with 43 if not."""

import re
import sys
from typing import Any, List, Tuple, Union

NUMBER = "(0|[1-9][0-9]{0,8})"
lines = iter(sys.stdin.buffer)


def require(holds: object, rule: str) -> None:
    if not holds:
        print(rule, file=sys.stderr)
        sys.exit(43)


def read(*fields: Union[str, Tuple[int, int]]) -> List[Any]:
    """The next line. A field is a (low, high) pair, or a string of the letters allowed."""
    line = next(lines, b"").decode("latin-1")
    shape = " ".join(f"([{field}])" if isinstance(field, str) else NUMBER for field in fields)
    require(re.fullmatch(shape + "\n", line), f"{line!r} does not have the form {fields}")
    values: List[Any] = [int(word) if word.isdigit() else word for word in line.split()]
    for value, field in zip(values, fields):
        require(isinstance(field, str) or field[0] <= value <= field[1], f"{value} not in {field}")
    return values


rows, columns = read((3, 50), (3, 50))
row, column, _ = read((0, rows - 1), (0, columns - 1), (0, 3))
room = [read(*[(0, 1)] * columns) for _ in range(rows)]
require(all(room[0] + room[-1]), "the top or bottom wall has a gap")
require(all(cells[0] and cells[-1] for cells in room), "the left or right wall has a gap")
require(room[row][column] == 0, "the robot starts on a wall")
require(next(lines, None) is None, "text follows the end of the input")
sys.exit(42)
