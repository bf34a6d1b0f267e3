"""Forks each test from an interpreter that has seen neither the submission nor a test.

`sitecustomize` calls `serve` while Python starts. It returns only in a confined child, in which Python goes
on to run the program as it always does. runner/sandbox/resident_runtime.hpp has the messages.
"""

from __future__ import annotations

import os
import sys

# What the judge's own drivers import before they put the submission on the path.
if sys.argv[0] in ("../support/driver.py", "../program/.judge/judge_calls.py"):
    for needed in ("ast", "json", "collections.abc", "importlib.machinery", "math"):
        __import__(needed)

MODULES_AT_START = set(sys.modules) - {__name__, "__future__"}

# ruff: noqa: E402
import _socket
import _thread
import atexit
import ctypes
import gc
import opcode
import resource

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Callable

PR_SET_DUMPABLE = 4
SECCOMP_SET_MODE_FILTER = 1
SECCOMP_FILTER_FLAG_SPEC_ALLOW = 4
LIBC = ctypes.CDLL(None)
SCRATCH = os.getcwdb()
# Not references, which would change the order in which Python takes these apart.
STREAM_IDS = [id(sys.stdout), id(sys.stderr)]
RETURNS = [code for name, code in opcode.opmap.items() if name in ("RETURN_VALUE", "RETURN_CONST")]
MAIN_FRAME: list[FrameType] = []
KEPT_ALIVE: list[object] = []


class FilterProgram(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def number_at(data: bytes, offset: int) -> int:
    return int.from_bytes(data[offset : offset + 8], sys.byteorder)


def send(*numbers: int) -> None:
    os.write(3, b"".join([number.to_bytes(8, sys.byteorder) for number in numbers]))


def receive(channel: _socket.socket) -> tuple[bytes, list[int]]:
    header, extras, _, _ = channel.recvmsg(8, 64, _socket.MSG_WAITALL)
    if len(header) != 8:
        raise EOFError
    size = number_at(header, 0)
    data = channel.recv(size, _socket.MSG_WAITALL) if size else b""
    return data, memoryview(extras[0][2]).cast("i").tolist() if extras else []


def check(result: int) -> None:
    if result != 0:
        raise OSError


def confinement(setup: bytes, child: int) -> Callable[[], None]:
    """What gives a child its process group, and the filter of a program that may start no process.

    All that can be is done beforehand, since a child pays for each page that it writes to.
    """
    placeholder = number_at(setup, 8).to_bytes(4, sys.byteorder)
    instructions = setup[24:].replace(placeholder, child.to_bytes(4, sys.byteorder))
    program = ctypes.byref(FilterProgram(len(instructions) // 8, instructions))
    seccomp = (number_at(setup, 0), SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, program)
    prctl, syscall = LIBC.prctl, LIBC.syscall

    def confine() -> None:
        check(os.getpid() - child)
        os.setpgid(0, 0)
        check(prctl(PR_SET_DUMPABLE, 1, 0, 0, 0))  # or it could not open /dev/stdin
        check(syscall(*seccomp))

    return confine


def take_test(channel: _socket.socket) -> None:
    request, streams = receive(channel)
    tasks = number_at(request, 0)
    tasks = min(tasks, resource.getrlimit(resource.RLIMIT_NPROC)[1] % 2**63)
    resource.setrlimit(resource.RLIMIT_NPROC, (tasks, tasks))
    at = 16
    for _ in range(number_at(request, 8)):
        start, at = at + 8, at + 8 + number_at(request, at)
        for arguments in (sys.argv, getattr(sys, "orig_argv", [])):
            arguments.append(os.fsdecode(request[start:at]))
    os.chdir(SCRATCH)
    send(0)
    channel.close()
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)


def note_main_frame(frame: FrameType, _event: str, _argument: object) -> None:
    if frame.f_back is None and frame.f_code.co_name == "<module>":
        sys.setprofile(None)
        MAIN_FRAME.append(frame)


def has_run_to_its_end() -> bool:
    """False after any exception, `SystemExit` included. An exit handler has no other way to tell."""
    frame = MAIN_FRAME.pop()
    return frame.f_code.co_code[frame.f_lasti] in RETURNS


def exit_if_nothing_is_left() -> None:
    """Taking the interpreter apart costs more than a small test, so it is left out where it has no effect.

    That is when the program ran to its end, and left no thread and no object with a finalizer.
    """
    try:
        if (
            has_run_to_its_end()
            and [id(sys.stdout), id(sys.stderr)] == STREAM_IDS
            and _thread._count() == 0
            and sys.modules.keys().isdisjoint(("gc", "weakref", "ctypes"))
            and not any([hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects()))])
        ):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(0)
    except Exception:
        pass
    gc.unfreeze()


def fork_for_each_test() -> None:
    if sys.implementation.name != "cpython":
        raise NotImplementedError
    check(LIBC.prctl(PR_SET_DUMPABLE, 0, 0, 0, 0))  # hides this process from its children
    channel = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, 3)
    confine = confinement(receive(channel)[0], os.getpid() + 1)
    own_modules = {name: sys.modules[name] for name in set(sys.modules) - MODULES_AT_START}
    KEPT_ALIVE.append(own_modules)
    # Each child would otherwise have to find out that its script is not a zip file.
    sys.path_importer_cache[os.path.join(os.getcwd(), sys.argv[0])] = None
    atexit.register(exit_if_nothing_is_left)
    gc.collect()
    gc.freeze()
    send(0)
    while True:
        receive(channel)
        child = os.fork()
        if child == 0:
            confine()
            take_test(channel)
            for name in own_modules:  # a submission may have a `struct.py` of its own
                del sys.modules[name]
            sys.setprofile(note_main_frame)
            return
        _, status, usage = os.wait4(child, 0)
        send(status, round((usage.ru_utime + usage.ru_stime) * 1e6), usage.ru_maxrss)


def serve() -> None:
    try:
        fork_for_each_test()
    except BaseException:
        os._exit(1)  # Python would go on to run the program, unconfined
