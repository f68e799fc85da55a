"""Runs a Python program again and again, each time in a fork of a started interpreter.

Usage: driver.py SCRIPT. The protocol is in ../driver.hpp. Every module that is loaded here makes
each fork slower, so this file imports little.
"""

from __future__ import annotations

import atexit
import gc
import os
import sys
from types import CodeType, ModuleType

SHARED, REQUESTS, REPLIES, FILTER = 3, 4, 5, 6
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


def reply(line: str) -> None:
    os.write(REPLIES, line.encode() + b"\n")


class ForkBan:
    """The seccomp filter that keeps a program from starting processes, as in a cold run."""

    PR_SET_SECCOMP, SECCOMP_MODE_FILTER, INSTRUCTION_BYTES = 22, 2, 8

    def __init__(self) -> None:
        import ctypes

        class Filter(ctypes.Structure):
            _fields_ = [("length", ctypes.c_ushort), ("code", ctypes.c_char_p)]

        self.code = os.pread(FILTER, os.fstat(FILTER).st_size, 0)
        self.filter = Filter(len(self.code) // self.INSTRUCTION_BYTES, self.code)
        self.address = ctypes.addressof(self.filter)
        self.prctl = ctypes.CDLL(None).prctl
        self.prctl.argtypes = [ctypes.c_int, ctypes.c_ulong, ctypes.c_ulong]

    def install(self) -> None:
        if self.code and self.prctl(self.PR_SET_SECCOMP, self.SECCOMP_MODE_FILTER, self.address):
            reply("cannot its driver could not forbid new processes")
            os._exit(1)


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
    os._exit(status & 0xFF)


def serve(script: str) -> None:
    ban = ForkBan()
    hook = load_hook()
    with open(script, "rb") as source:
        code = hook.compile_program(source.read(), script)
    preload(code, os.path.dirname(script))
    if IS_CPYTHON:
        hide_own_frames(execute(compile(DEPTH_PROBE, "", "exec"), ModuleType("probe")))
        gc.freeze()

    module = ModuleType("__main__")
    module.__dict__.update(__file__=script, __builtins__=sys.modules["builtins"])
    sys.modules["driver"], sys.modules["__main__"] = sys.modules["__main__"], module
    sys.argv[:] = [script]
    sys.path[0] = os.path.dirname(script)

    reply("ready")
    while request := os.read(REQUESTS, 4096):
        child = os.fork()
        if child == 0:
            ban.install()
            os.closerange(REQUESTS, FILTER + 1)
            sys.argv += map(os.fsdecode, request[1:].split(b"\0")[:-1])
            hook.before_run()
            leave(execute(code, module), module, hook)
        _, status, usage = os.wait4(child, 0)
        ending = (f"exit {os.WEXITSTATUS(status)}" if os.WIFEXITED(status)
                  else f"signal {os.WTERMSIG(status)}")
        reply(f"{ending} {int((usage.ru_utime + usage.ru_stime) * 1e6)} {usage.ru_maxrss}")


serve(sys.argv[1])
