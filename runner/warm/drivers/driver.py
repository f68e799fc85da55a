"""Runs a Python program again and again, each time from a started interpreter.

Usage: driver.py FORK_SERVER SCRIPT. It compiles the program and then calls the fork server, which
returns once for each run with all of the interpreter's memory as it was.
"""

from __future__ import annotations

import atexit
import builtins
import ctypes
import gc
import os
import sys
from types import CodeType, ModuleType

TYPE_CHECKING = False  # Importing `typing` would slow each start.
if TYPE_CHECKING:
    from typing import Any, Callable

SHARED = 3
IS_CPYTHON = sys.implementation.name == "cpython"

# Importing these prints nothing, reads no input and starts no thread.
QUIET_MODULES = """array bisect cmath collections copy dataclasses datetime decimal enum fractions
    functools heapq io itertools json math operator pprint queue random re statistics string
    threading time typing""".split()

DEPTH_PROBE = """
def dive(depth):
    try:
        return dive(depth + 1)
    except RecursionError:
        return depth
raise SystemExit(dive(2))
"""


class HashWatch:
    """Notices a run whose course may depend on the hash seed, which is drawn at each start.

    A seed shows only in `hash`, and in the order of a set that holds more than numbers.
    """

    ITER_SLOT = 27  # Where a type keeps `tp_iter`, in pointers.
    MOST_LOOKS = 200  # A look is slow, and a program mostly keeps one kind of thing in its sets.

    def __init__(self, notify: Callable[[], None]) -> None:
        self.notify, self.looks = notify, 0
        self.slots: list[tuple[Any, int]] = []

    def is_seeded(self, item: object) -> bool:
        if isinstance(item, tuple):
            return any(map(self.is_seeded, item))
        if isinstance(item, frozenset):
            return any(map(self.is_seeded, frozenset.__iter__(item)))
        return not isinstance(item, (int, float, complex))

    def walk(self, items: Any) -> Any:
        kind: Any = set if isinstance(items, set) else frozenset
        if self.looks < self.MOST_LOOKS:
            self.looks += 1
            if kind.__len__(items) > 1 and self.is_seeded(next(kind.__iter__(items))):
                self.notify()
                self.looks = self.MOST_LOOKS
            if self.looks == self.MOST_LOOKS:
                for slot, original in self.slots:
                    slot.value = original
        return kind.__iter__(items)

    def install(self, names: set[str]) -> None:
        """`names` are those that the program uses."""
        plain_hash, plain_sorted, plain_pop = hash, sorted, set.pop

        def watched_hash(item: object) -> int:
            if self.is_seeded(item):
                self.notify()
            return plain_hash(item)

        def watched_pop(items: Any) -> Any:
            if self.looks < self.MOST_LOOKS:
                self.walk(items)
            return plain_pop(items)

        def unwatched_sorted(items: Any, **options: Any) -> Any:
            # Without a key there are no ties, so the set's order is lost.
            if type(items) is set and options.get("key") is None:
                items = set.__iter__(items)
            return plain_sorted(items, **options)

        if "hash" in names:
            builtins.hash = watched_hash
        if not IS_CPYTHON:
            return  # PyPy's sets keep the order of insertion.
        if "sorted" in names:
            builtins.sorted = unwatched_sorted
        if "pop" in names:
            gc.get_referents(set.__dict__)[0]["pop"] = watched_pop
            ctypes.pythonapi.PyType_Modified(ctypes.py_object(set))
        self.callback = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.py_object)(self.walk)
        for kind in (set, frozenset):
            place = id(kind) + self.ITER_SLOT * ctypes.sizeof(ctypes.c_void_p)
            slot = ctypes.c_size_t.from_address(place)
            self.slots.append((slot, slot.value))
            slot.value = ctypes.cast(self.callback, ctypes.c_void_p).value or 0


def names_in(code: CodeType) -> set[str]:
    inner = (names_in(part) for part in code.co_consts if isinstance(part, CodeType))
    return set(code.co_names).union(*inner)


def preload(code: CodeType, folder: str) -> None:
    """Imports the standard modules that the program names, unless its own files hide any."""
    own = {name.partition(".")[0] for name in os.listdir(folder)}
    if own.isdisjoint(QUIET_MODULES):
        for name in names_in(code).intersection(QUIET_MODULES):
            __import__(name)


def execute(code: CodeType, module: ModuleType) -> int:
    """The status that the interpreter would end with."""
    try:
        exec(code, module.__dict__)
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return request.code or 0
        print(request.code, file=sys.stderr)
        return 1
    except BaseException as error:
        frames = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        return 1
    return 0


def hide_own_frames(depth_reached: int) -> None:
    """Makes recursion fail at the very depth where a cold run's does, which shrinking seeks out."""
    set_limit, get_limit = sys.setrecursionlimit, sys.getrecursionlimit
    own = get_limit() - depth_reached
    largest = 2**31 - 1
    set_limit(get_limit() + own)
    sys.setrecursionlimit = lambda n: set_limit(n if n > largest - own else n + own)
    sys.getrecursionlimit = lambda: get_limit() - own


def load_hook() -> ModuleType:
    """See LaunchOptions::python_hook."""
    hook = ModuleType("hook")
    hook.__dict__.update(
        before_run=lambda: None, after_run=lambda: None,
        compile_program=lambda source, path: compile(source, path, "exec", dont_inherit=True))
    if source := os.environ.pop("GAUNTLET_HOOK", ""):
        import mmap
        hook.__dict__["shared"] = mmap.mmap(SHARED, 0)
        exec(source, hook.__dict__)
    return hook


def leave(status: int, module: ModuleType, hook: ModuleType) -> None:
    """Does what a program can observe of the interpreter's shutdown, and skips the slow rest."""
    hook.after_run()
    if not IS_CPYTHON:
        sys.exit(status)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        try:
            if stream:
                stream.flush()
        except (AttributeError, OSError, ValueError):
            pass
    # Files that the program left open are flushed as they are dropped.
    module.__dict__.clear()
    gc.collect()
    os._exit(status & 0xFF)


def serve(library: str, script: str) -> None:
    # PyDLL keeps the interpreter's lock, which a fork then holds too.
    server = (ctypes.PyDLL if IS_CPYTHON else ctypes.CDLL)(library)
    server.gauntlet_serve.restype = ctypes.c_void_p
    hook = load_hook()
    with open(script, "rb") as source:
        code = hook.compile_program(source.read(), script)
    preload(code, os.path.dirname(script))
    watch = HashWatch(server.gauntlet_note_dependence_on_start)
    if os.environ.get("PYTHONHASHSEED", "random") == "random":
        watch.install(names_in(code))
    if IS_CPYTHON:
        hide_own_frames(execute(compile(DEPTH_PROBE, "", "exec"), ModuleType("probe")))
        gc.collect()
        gc.freeze()

    module = ModuleType("__main__")
    module.__dict__.update(__file__=script, __builtins__=builtins)
    sys.modules["driver"], sys.modules["__main__"] = sys.modules["__main__"], module
    sys.argv[:] = [script]
    sys.path[0] = os.path.dirname(script)

    size = ctypes.c_long()
    request = server.gauntlet_serve(ctypes.byref(size))
    for word in os.fsdecode(ctypes.string_at(request + 1, size.value - 1)).split("\0")[:-1]:
        if word[0] == "a":
            sys.argv.append(word[1:])
        else:
            name, _, os.environ[name] = word[1:].partition("=")
    if "random" in sys.modules:
        sys.modules["random"].seed()
    hook.before_run()
    leave(execute(code, module), module, hook)


serve(sys.argv[1], sys.argv[2])
