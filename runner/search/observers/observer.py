"""Has a Python program fill the RunRecord of generator/guide/record.h.

It is the warm driver's hook (see LaunchOptions::python_hook). The program's syntax tree gets a call
before each statement and in place of each comparison. That is several times quicker than
sys.settrace, and sees the values that are compared.
"""

from __future__ import annotations

import ast
import builtins
import mmap
import operator
import os
import struct
from types import CodeType
from typing import Any, Callable

shared: mmap.mmap

EDGES, COMPARISONS, WORDS, WORD_BYTES, PLACES = 2048, 256, 16, 28, 16384
HEADER, COMPARISON = struct.Struct("QIIQ"), struct.Struct("IIQqqqq")
WORD, PAIR, COUNT = struct.Struct("IBBH28s28s"), struct.Struct("II"), struct.Struct("I")
COMPARISONS_AT = HEADER.size + COUNT.size * EDGES
WORDS_AT = COMPARISONS_AT + COMPARISON.size * COMPARISONS
PLACES_AT = WORDS_AT + WORD.size * WORDS

# A statement takes about as long as this many basic blocks of C, and a step of a built-in as one.
STATEMENT_WORK = 25
LARGEST = 2**63 - 1
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "Eq": operator.eq, "NotEq": operator.ne, "Lt": operator.lt, "LtE": operator.le,
    "Gt": operator.gt, "GtE": operator.ge}
# These go through a whole list or string behind one call.
LINEAR_METHODS = {"index", "count", "remove", "insert", "copy", "find", "sort", "reverse"}
LINEAR_FUNCTIONS = {"sum", "min", "max", "sorted", "list", "set"}

lines: list[int] = []  # By probe.
hits: list[int] = []
# By site: times equal, times unequal, the least distance, the closest pair and a sample.
numbers: dict[int, list[Any]] = {}
words: dict[int, tuple[int, bytes, bytes]] = {}
work = work_limit = 0


def hit(probe: int) -> bool:
    global work
    hits[probe] += 1
    work += STATEMENT_WORK
    if work > work_limit:
        after_run()
        os._exit(1)
    return True


def walked(probe: int, items: Any) -> Any:
    global work
    if type(items) in (list, str, tuple):
        work += len(items)
        hits[probe] += len(items) // STATEMENT_WORK
    return items


def note_numbers(site: int, left: int, right: int) -> None:
    known = numbers.get(site)
    if known is None:
        known = numbers[site] = [0, 0, None, (0, 0), (0, 0)]
    if left == right:
        known[0] += 1
        return
    known[1] += 1
    distance = abs(left - right)
    if known[2] is None or distance < known[2]:
        known[2:4] = distance, (left, right)
    if (work + distance) % 1009 % known[1] == 0:
        known[4] = left, right


def note(site: int, left: Any, right: Any) -> None:
    kind = type(left)
    if kind is not type(right):
        return
    if kind is int:
        note_numbers(site, left, right)
    elif kind is str and len(left) == 1 == len(right):
        note_numbers(site, ord(left), ord(right))
    elif kind is str and left != right:
        left, right = (text[:WORD_BYTES].encode("ascii", "replace") for text in (left, right))
        agreeing = len(os.path.commonprefix([left, right]))
        if agreeing > words.get(site, (-1,))[0]:
            words[site] = agreeing, left, right
    elif kind is tuple or kind is list:
        for one, other in zip(left[:16], right[:16]):
            if type(one) is int is type(other):
                note_numbers(site, one, other)


def comparer(compare: Callable[[Any, Any], Any]) -> Callable[[int, Any, Any], Any]:
    def observed(site: int, left: Any, right: Any) -> Any:
        note(site, left, right)
        return compare(left, right)
    return observed


def call(name: str, number: int, *values: ast.expr) -> ast.Call:
    return ast.Call(ast.Name("_gauntlet_" + name, ast.Load()), [ast.Constant(number), *values], [])


class Instrumenter(ast.NodeTransformer):
    def __init__(self) -> None:
        self.sites = 0

    def probe(self, node: ast.stmt | ast.expr) -> int:
        lines.append(node.lineno)
        hits.append(0)
        return len(lines) - 1

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        for field in ("body", "orelse", "finalbody"):
            block = getattr(node, field, None)
            if isinstance(block, list):
                setattr(node, field, [part for step in block for part in self.counted(step)])
        return node

    def counted(self, step: ast.stmt) -> list[ast.stmt]:
        # A docstring and an import from __future__ must stay first.
        is_text = isinstance(step, ast.Expr) and isinstance(step.value, ast.Constant)
        if is_text or (isinstance(step, ast.ImportFrom) and step.module == "__future__"):
            return [step]
        return [ast.copy_location(ast.Expr(call("hit", self.probe(step))), step), step]

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.ifs.insert(0, call("hit", self.probe(node.target)))
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        # In a chain, each middle operand is about to be evaluated twice.
        if not all(isinstance(part, (ast.Name, ast.Constant)) for part in node.comparators[:-1]):
            return node
        operands = [node.left, *node.comparators]
        links = [self.link(node, *parts) for parts in zip(operands, node.ops, node.comparators)]
        chain = links[0] if len(links) == 1 else ast.BoolOp(ast.And(), links)
        return ast.copy_location(chain, node)

    def link(self, node: ast.Compare, left: ast.expr, test: ast.cmpop, right: ast.expr) -> ast.expr:
        if type(test).__name__ in OPERATORS:
            self.sites += 1
            return call(type(test).__name__, self.sites, left, right)
        if isinstance(test, (ast.In, ast.NotIn)):
            right = call("walked", self.probe(node), right)
        return ast.Compare(left, [test], [right])

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        called, first = node.func, node.args[0] if node.args else None
        if isinstance(called, ast.Attribute):
            if called.attr in LINEAR_METHODS or (called.attr == "pop" and first):
                called.value = call("walked", self.probe(node), called.value)
        elif isinstance(called, ast.Name) and called.id in LINEAR_FUNCTIONS:
            if first and len(node.args) == 1 and not isinstance(first, ast.Starred):
                node.args[0] = call("walked", self.probe(node), first)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.slice, ast.Slice) and isinstance(node.ctx, ast.Load):
            return ast.copy_location(call("walked", self.probe(node), node), node)
        return node


def compile_program(source: bytes, path: str) -> CodeType:
    helpers: dict[str, object] = {name: comparer(test) for name, test in OPERATORS.items()}
    helpers.update(hit=hit, walked=walked)
    vars(builtins).update({"_gauntlet_" + name: helper for name, helper in helpers.items()})
    tree = ast.fix_missing_locations(Instrumenter().visit(ast.parse(source, path)))
    code: CodeType = compile(tree, path, "exec", dont_inherit=True)
    return code


def before_run() -> None:
    global work_limit
    work_limit = HEADER.unpack_from(shared)[0]


def after_run() -> None:
    with_places = HEADER.unpack_from(shared)[1]
    HEADER.pack_into(shared, 0, work_limit, with_places, 0, work)
    for probe, count in enumerate(hits):
        if count:
            COUNT.pack_into(shared, HEADER.size + COUNT.size * (probe % EDGES), count % 2**32)
        if with_places and probe < PLACES:
            PAIR.pack_into(shared, PLACES_AT + PAIR.size * probe, lines[probe], count % 2**32)
    for site, (equal, unequal, _, closest, sample) in numbers.items():
        values = (max(-LARGEST, min(value, LARGEST)) for value in closest + sample)
        at = COMPARISONS_AT + COMPARISON.size * (site % COMPARISONS)
        COMPARISON.pack_into(shared, at, site, equal % 2**32, unequal, *values)
    for site, (agreeing, left, right) in words.items():
        at = WORDS_AT + WORD.size * (site % WORDS)
        WORD.pack_into(shared, at, site, len(left), len(right), agreeing, left, right)
