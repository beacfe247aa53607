"""The system calls that a child may make on Linux. libseccomp refuses all the others.

That leaves no way to open a socket, start a process, signal or inspect another one, change a
file's mode, owner or times, or raise a limit, even for root.
"""

import errno
import fcntl
import os
import termios

import pyseccomp as seccomp

MEMORY = "brk mmap munmap mremap mprotect madvise mbind get_mempolicy membarrier"
FILES = """read write readv writev pread64 pwrite64 lseek close dup dup2 dup3 pipe pipe2 ftruncate
    fsync fdatasync sendfile stat lstat fstat newfstatat statx access faccessat faccessat2 readlink
    readlinkat getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat
    renameat2 umask"""
WAITING = """futex sched_yield nanosleep clock_nanosleep pause poll ppoll select pselect6
    epoll_create1 restart_syscall clock_gettime clock_getres gettimeofday time times getrusage"""
ITSELF = """getpid gettid getppid getuid geteuid getgid getegid getrlimit getcpu sched_getaffinity
    uname sysinfo getrandom rseq set_robust_list set_tid_address exit exit_group alarm setitimer
    getitimer rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending sigaltstack"""
CLONE_THREAD = 0x10000
# Before Linux 6.2, Landlock lets a file that is opened only for reading be truncated.
OPENINGS = (
    os.O_RDONLY,
    *(mode | cut for mode in (os.O_WRONLY, os.O_RDWR) for cut in (0, os.O_TRUNC)),
)


class Filter:
    def __init__(self) -> None:
        self._rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
        for name in " ".join([MEMORY, FILES, WAITING, ITSELF]).split():
            self._allow(name)
        for flags in OPENINGS:
            self._allow("open", 1, seccomp.MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, flags)
            self._allow("openat", 2, seccomp.MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, flags)
        for action in ("F_GETFD", "F_SETFD", "F_GETFL", "F_SETFL", "F_DUPFD_CLOEXEC"):
            self._allow("fcntl", 1, seccomp.EQ, getattr(fcntl, action))
        for request in (termios.FIOCLEX, termios.FIONCLEX):
            self._allow("ioctl", 1, seccomp.EQ, request)
        self._allow("prlimit64", 2, seccomp.EQ, 0)  # to read a limit, not to set one
        self._allow("clone", 0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD)
        # A filter cannot see clone3's flags. Told that it does not exist, libc uses clone.
        self._rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")

    def load(self) -> None:
        for name in ("kill", "tgkill"):
            self._allow(name, 0, seccomp.EQ, os.getpid())
        self._rules.load()

    def _allow(self, name: str, *condition: int) -> None:
        conditions = [seccomp.Arg(*condition)] if condition else []
        self._rules.add_rule(seccomp.ALLOW, name, *conditions)
