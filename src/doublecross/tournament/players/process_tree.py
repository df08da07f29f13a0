"""Starts a process so that its whole tree can be killed: as process groups, or a Windows job.

Run as a script, which needs the standard library alone, it kills the tree of the given process.
"""

import os
import signal
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from glob import glob
from pathlib import Path
from subprocess import DEVNULL, PIPE

Command = list[str] | str
ProcessTree = tuple["subprocess.Popen[bytes]", Callable[[Callable[[], None]], None]]
"""The root process, and a function that calls its argument, `ask_to_quit`, then kills the tree."""

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _CREATE_SUSPENDED, _KILL_ON_JOB_CLOSE, _EXTENDED_LIMITS = 0x4, 0x2000, 9
    _TERMINATE_SET_QUOTA_AND_RESUME = 0x1 | 0x100 | 0x800

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
            ("io", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        )

    _kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel32.CreateJobObjectW.restype = _kernel32.OpenProcess.restype = wintypes.HANDLE

    def _checked(result: int | None) -> wintypes.HANDLE:
        if not result:
            raise ctypes.WinError(ctypes.get_last_error())
        return wintypes.HANDLE(result)

    def start_process_tree(command: Command) -> ProcessTree:
        # It starts suspended, so that it can have no child before it is in the job.
        flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
        process = subprocess.Popen(
            command, stdin=PIPE, stdout=PIPE, stderr=PIPE, creationflags=flags
        )
        try:
            job = _checked(_kernel32.CreateJobObjectW(None, None))
            limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
            given = (_EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits))
            _checked(_kernel32.SetInformationJobObject(job, *given))
            own = _checked(_kernel32.OpenProcess(_TERMINATE_SET_QUOTA_AND_RESUME, 0, process.pid))
            _checked(_kernel32.AssignProcessToJobObject(job, own))
        except OSError:
            process.kill()
            raise
        ctypes.WinDLL("ntdll").NtResumeProcess(own)
        _kernel32.CloseHandle(own)

        def end(ask_to_quit: Callable[[], None]) -> None:
            ask_to_quit()
            _kernel32.CloseHandle(job)

        return process, end

else:

    def start_process_tree(command: Command) -> ProcessTree:
        # A session of its own keeps Ctrl-C from killing it, which would look like a crash.
        process = subprocess.Popen(
            command, stdin=PIPE, stdout=PIPE, stderr=PIPE, start_new_session=True
        )

        # Nothing here runs after `kill -9`. So a shell waits for the end of a pipe that only this
        # process holds, and then runs this file.
        script = [sys.executable, "-I", "-S", __file__, str(process.pid)]
        try:
            watchdog = subprocess.Popen(
                ["/bin/sh", "-c", 'read -r _; exec "$@"', "watchdog", *script],
                stdin=PIPE,
                stdout=DEVNULL,
                stderr=DEVNULL,
                start_new_session=True,
            )
        except OSError:
            _kill({process.pid})
            raise

        def end(ask_to_quit: Callable[[], None]) -> None:
            # Once the root has exited, its children have another parent and are hard to find.
            groups = _groups_under(process.pid)
            ask_to_quit()
            _kill(groups | _groups_under(process.pid))
            watchdog.kill()
            watchdog.communicate()

        return process, end

    def _kill(groups: set[int]) -> None:
        for group in groups:
            # macOS refuses to signal a group that holds only zombies.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(group, signal.SIGKILL)

    def _groups_under(leader: int) -> set[int]:
        """The leader's group and, on Linux, any that a descendant such as a shell has made."""
        children, waiting, groups = defaultdict(list), [], {leader}
        for path in glob("/proc/[0-9]*/stat"):
            with suppress(OSError, ValueError):
                stat = Path(path).read_bytes()
                parent, group, session = map(int, stat.rpartition(b")")[2].split()[1:4])
                entry = (int(stat.split()[0]), group)
                children[parent].append(entry)
                if session == leader:
                    waiting.append(entry)
        while waiting:
            pid, group = waiting.pop()
            groups.add(group)
            waiting += children.pop(pid, [])
        return groups

    if __name__ == "__main__":
        _kill(_groups_under(int(sys.argv[1])))
