"""Translates a checktestdata script into Python, and validates standard input with it.

Exits with 42 for a legal input, with 43 for an illegal one, and with 2 for a faulty script.
"""

from __future__ import annotations

import re
import sys
from collections import Counter, defaultdict
from fractions import Fraction
from typing import Any, Callable, NoReturn

TOKEN = re.compile(r"""\s*(?:\#[^\n]*\s*)*("(?:\\.|[^"\\])*"|\d+(?:\.\d*)?(?:[eE][+-]?\d+)?"""
                   r"|[A-Z]+|[a-z][a-z0-9_]*|[<>=!]=|&&|\|\||\S|$)", re.DOTALL)
ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", '"': '"', "\\": "\\", "\n": ""}
CLASSES = {"alpha": "a-zA-Z", "digit": "0-9", "alnum": "a-zA-Z0-9", "upper": "A-Z", "lower": "a-z",
           "space": r" \t-\r", "blank": r" \t", "xdigit": "0-9a-fA-F", "print": " -~",
           "graph": "!-~", "punct": r"!-/:-@\[-`{-~", "cntrl": r"\x00-\x1f\x7f"}
INTEGER = re.compile(r"(?:0|-?[1-9][0-9]*)(?![0-9])")
DECIMAL = re.compile(r"-?(0|[1-9][0-9]*)(?:\.([0-9]+))?([eE][+-]?(?:0|[1-9][0-9]*))?(?![0-9])")
LONGEST_ALTERNATIVE = 100


class Illegal(Exception):
    """The input does not fit the script."""


class Reader:
    """The input, and the variables that a script has filled from it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.values: dict[str, dict[tuple[int, ...], Any]] = defaultdict(dict)
        self.counts: dict[str, Counter[Any]] = {}
        self.patterns: dict[str, re.Pattern[str]] = {}

    def refuse(self, wanted: str) -> NoReturn:
        line = self.text.count("\n", 0, self.at) + 1
        found = re.match(r"\S{1,30}|.", self.text[self.at:self.at + 30], re.DOTALL)
        raise Illegal(f"line {line}: expected {wanted}, but found "
                      + (repr(found[0]) if found else "the end of the input"))

    def set(self, name: str, index: tuple[int, ...], value: Any) -> None:
        if name in self.counts:
            self.counts[name][self.values[name].get(index)] -= 1
            self.counts[name][value] += 1
        self.values[name][index] = value

    def unset(self, *names: str) -> None:
        for name in names:
            self.values[name].clear()
            self.counts.pop(name, None)

    def string(self, wanted: str) -> None:
        if not self.text.startswith(wanted, self.at):
            self.refuse(repr(wanted))
        self.at += len(wanted)

    def integer(self, least: int, most: int) -> int:
        found = INTEGER.match(self.text, self.at)
        if not found or not least <= int(found[0]) <= most:
            self.refuse(f"a whole number in {least}..{most}")
        self.at = found.end()
        return int(found[0])

    def decimal(self, least: Fraction, most: Fraction, *places: int, form: str = "") -> Fraction:
        found = DECIMAL.match(self.text, self.at)
        if not found or not least <= Fraction(found[0]) <= most:
            self.refuse(f"a number in {float(least)}..{float(most)}")
        if form == ("FIXED" if found[3] else "SCIENTIFIC"):
            self.refuse(f"a number in {form.lower()} notation")
        if places and (not places[0] <= len(found[2] or "") <= places[1]
                       or (found[3] and not 1 <= int(found[1]) <= 9)):
            self.refuse(f"a number with {places[0]} to {places[1]} decimals")
        self.at = found.end()
        return Fraction(found[0])

    def regex(self, pattern: str) -> str:
        if pattern not in self.patterns:
            plain = re.sub(r"\[:(\w+):\]", lambda name: CLASSES[name[1]], pattern)
            self.patterns[pattern] = re.compile(plain, re.DOTALL)
        compiled = self.patterns[pattern]
        found = compiled.match(self.text, self.at)
        if not found:
            self.refuse(f"a match of {pattern!r}")
        # POSIX takes the longest alternative, and Python the first.
        ends = range(found.end() + LONGEST_ALTERNATIVE * ("|" in pattern), found.end(), -1)
        longer = (compiled.fullmatch(self.text, self.at, end) for end in ends)
        found = next(filter(None, longer), found)
        self.at = found.end()
        return found[0]

    def match(self, characters: str) -> bool:
        return self.at < len(self.text) and self.text[self.at] in characters

    def end(self) -> None:
        if self.at < len(self.text):
            self.refuse("the end of the input")

    def require(self, holds: bool, condition: str) -> None:
        if not holds:
            line = self.text.count("\n", 0, max(self.at - 1, 0)) + 1
            raise Illegal(f"line {line}: {condition} does not hold")

    def unique(self, *names: str) -> bool:
        columns = [self.values[name] for name in names]
        if any(column.keys() != columns[0].keys() for column in columns):
            return False
        rows = [tuple(column[at] for column in columns) for at in columns[0]]
        return len(set(rows)) == len(rows)

    def holds(self, value: Any, name: str) -> bool:
        if name not in self.counts:
            self.counts[name] = Counter(self.values[name].values())
        return self.counts[name][value] > 0


def divide(left: Any, right: Any) -> Any:
    """Whole numbers divide towards zero."""
    exact = Fraction(left, right)
    return int(exact) if isinstance(left, int) and isinstance(right, int) else exact


def unescaped(literal: str) -> str:
    def meaning(escape: re.Match[str]) -> str:
        return chr(int(escape[1], 8)) if escape[1] else ESCAPES.get(escape[2], escape[0])

    return re.sub(r"(?s)\\(?:([0-7]{1,3})|(.))", meaning, literal[1:-1])


class Translator:
    """Each method takes one part of a script, and gives its Python, in which `r` is a Reader."""

    # From the loosest to the tightest. A list of operators is binary, and a lone one a prefix.
    LEVELS = ("&& ||", "!", "< > <= >= == !=", "+ -", "* / %", "-", "^")
    FORMS = {"&&": "({0} and {1})", "||": "({0} or {1})", "/": "divide({0}, {1})",
             "%": "({0} - divide({0}, {1}) * {1})", "^": "({0} ** {1})"}

    def __init__(self, script: str) -> None:
        self.script = script
        self.token = ""
        self.end = 0
        self.loops = 0
        self.take()

    def take(self, wanted: str | None = None) -> str:
        taken = self.token
        if wanted is not None and taken != wanted:
            self.refuse(repr(wanted) if wanted else "a command")
        found = TOKEN.match(self.script, self.end)
        assert found
        self.token, self.start, self.end = found[1], found.start(1), found.end()
        return taken

    def skip(self, token: str) -> bool:
        return self.token == token and bool(self.take())

    def refuse(self, wanted: str) -> NoReturn:
        line = self.script.count("\n", 0, self.start) + 1
        raise SyntaxError(f"line {line}: expected {wanted}, but found {self.token!r}")

    def listed(self, part: Callable[[], str], brackets: str = "()") -> list[str]:
        self.take(brackets[0])
        parts = [part()]
        while self.skip(","):
            parts.append(part())
        self.take(brackets[1])
        return parts

    def name(self) -> str:
        return repr(self.take()) if self.token[:1].islower() else self.refuse("a variable")

    def variable(self) -> tuple[str, str]:
        name = self.name()
        indices = self.listed(self.expression, "[]") if self.token == "[" else []
        return name, "(" + "".join(index + "," for index in indices) + ")"

    def expression(self, level: int = 0) -> str:
        if level == len(self.LEVELS):
            return self.value()
        operators = self.LEVELS[level].split()
        if operators in (["!"], ["-"]):
            if not self.skip(operators[0]):
                return self.expression(level + 1)
            return f"({operators[0].replace('!', 'not')} {self.expression(level)})"
        left = self.expression(level + 1)
        while self.token in operators:
            operator = self.take()
            form = self.FORMS.get(operator, "({0} " + operator + " {1})")
            left = form.format(left, self.expression(level + 1))
        return left

    def value(self) -> str:
        if self.skip("-"):
            return f"(-{self.value()})"
        if self.token[:1].isdigit():
            number = self.take()
            return str(int(number)) if number.isdigit() else f"Fraction({number!r})"
        if self.token[:1] == '"':
            return repr(unescaped(self.take()))
        if self.token[:1].islower():
            return "v[{}][{}]".format(*self.variable())
        if self.skip("ISEOF"):
            return "(r.at == len(r.text))"
        if self.skip("UNIQUE"):
            return f"r.unique({', '.join(self.listed(self.name))})"
        if self.skip("INARRAY"):
            self.take("(")
            value, _, name, _ = self.expression(), self.take(","), self.name(), self.take(")")
            return f"r.holds({value}, {name})"
        call = "r.match" if self.skip("MATCH") else "len" if self.skip("STRLEN") else ""
        if self.token != "(":
            self.refuse("a value")
        return f"{call}({', '.join(self.listed(self.expression))})"

    def assignment(self) -> str:
        (name, index), _ = self.variable(), self.take("=")
        return f"r.set({name}, {index}, {self.expression()})"

    def reading(self, method: str, count: int) -> str:
        self.take("(")
        arguments = [self.expression()]
        while len(arguments) < count:
            self.take(",")
            arguments.append(self.expression())
        target = self.variable() if self.skip(",") else None
        if self.skip(","):
            arguments.append(f"form={self.take()!r}")
        self.take(")")
        call = f"r.{method}({', '.join(arguments)})"
        return f"r.set({target[0]}, {target[1]}, {call})" if target else call

    def loop(self, word: str) -> list[str]:
        self.loops += 1
        turn = f"turn{self.loops}"
        self.take("(")
        counting = []
        if word.endswith("I"):
            counting = ["r.set({}, {}, {})".format(*self.variable(), turn)]
            self.take(",")
        bound = self.expression()
        between = [f"if {turn}:", *indented(self.command())] if self.skip(",") else []
        self.take(")")
        body = self.block()
        self.take("END")
        opening = [f"{turn} = 0", *counting]
        if word.startswith("REP"):
            opening.insert(0, f"{turn}s = {bound}")
            bound = f"{turn} < {turn}s"
        closing = [f"{turn} += 1", *counting]
        return [*opening, f"while {bound}:", *indented(between + body + closing)]

    def command(self) -> list[str]:
        plain = {"SPACE": "r.string(' ')", "NEWLINE": r"r.string('\n')", "EOF": "r.end()"}
        readings = {"INT": ("integer", 2), "FLOAT": ("decimal", 2), "FLOATP": ("decimal", 4),
                    "REGEX": ("regex", 1), "STRING": ("string", 1)}
        start = self.start
        if self.token in plain:
            return [plain[self.take()]]
        if self.token in readings:
            return [self.reading(*readings[self.take()])]
        if self.token in ("REP", "REPI", "WHILE", "WHILEI"):
            return self.loop(self.take())
        if self.skip("SET"):
            return self.listed(self.assignment)
        if self.skip("UNSET"):
            return [f"r.unset({', '.join(self.listed(self.name))})"]
        if self.skip("ASSERT"):
            condition = self.value()
            return [f"r.require({condition}, {self.script[start:self.start].splitlines()[0]!r})"]
        if not self.skip("IF"):
            self.refuse("a command")
        condition = self.listed(self.expression)[0]
        lines = [f"if {condition}:", *indented(self.block())]
        if self.skip("ELSE"):
            lines += ["else:", *indented(self.block())]
        self.take("END")
        return lines

    def block(self) -> list[str]:
        lines = ["pass"]
        while self.token not in ("", "END", "ELSE"):
            lines += self.command()
        return lines


def indented(lines: list[str]) -> list[str]:
    return [" " + line for line in lines]


def validate(script: str) -> NoReturn:
    getattr(sys, "set_int_max_str_digits", int)(0)
    reader = Reader(sys.stdin.buffer.read().decode("latin-1"))
    try:
        translator = Translator(script)
        lines = translator.block()
        translator.take("")
        exec("\n".join(lines), {"r": reader, "v": reader.values, "divide": divide,
                                "Fraction": Fraction})
        reader.end()
    except Illegal as reason:
        print(reason, file=sys.stderr)
        sys.exit(43)
    except (SyntaxError, KeyError, TypeError, ZeroDivisionError, re.error) as fault:
        unset = isinstance(fault, KeyError)
        print("a variable is used before it is set" if unset else fault, file=sys.stderr)
        sys.exit(2)
    sys.exit(42)
