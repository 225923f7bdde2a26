"""Programs that start others, for Python 3. The first argument names one, which is given the rest."""
import ctypes
import multiprocessing
import os
import shlex
import subprocess
import sys
import threading
import time

NOBODY = 65534


def worker(*_):
    """Prints its environment, from a thread that a recording must show."""
    thread = threading.Thread(target=lambda: print(dict(os.environ), flush=True), name="worker")
    thread.start()
    thread.join()


def run(*command):
    print("exit code", subprocess.call(command), flush=True)


def every_way():
    """Starts twelve workers, each by another call of the C library."""
    command = [sys.executable, __file__, "worker"]
    line = shlex.join(command) + " 'it'\\''s' \"$0\""
    own = {"ONLY": "this", "LD_PRELOAD": ""}
    libc = ctypes.CDLL(None)
    words = [os.fsencode(word) for word in command]
    array = (ctypes.c_char_p * 4)(*words)
    os.environ["PATH"] = "/no/such/folder:" + os.path.dirname(sys.executable)
    name = os.path.basename(sys.executable)

    subprocess.run(command, env=own, check=True)
    subprocess.run(line, shell=True, env={}, check=True)
    print(os.system(line + "; exit 3"), flush=True)
    libc.popen.restype = ctypes.c_void_p
    libc.pclose(ctypes.c_void_p(libc.popen(line.encode(), b"w")))
    os.waitpid(os.posix_spawn(command[0], command, own), 0)
    os.waitpid(os.posix_spawnp(name, command, own), 0)
    for become in (
        lambda: os.execv(command[0], command),
        lambda: os.execve(os.open(command[0], os.O_RDONLY), command, own),
        lambda: libc.execvp(name.encode(), array),
        lambda: libc.execl(words[0], *words, None),
        lambda: libc.execlp(name.encode(), *words, None),
        lambda: libc.execle(words[0], *words, None, (ctypes.c_char_p * 2)(b"ONLY=this")),
    ):
        if os.fork() == 0:
            become()
            os._exit(1)
        os.wait()


def as_nobody(*command):
    os.chdir("/")
    os.setgid(NOBODY)
    os.setuid(NOBODY)
    print(int(subprocess.getoutput("echo 42")), flush=True)
    run(*command)


def in_empty_folder(folder, *command):
    """Hides a folder from the command, as a private /tmp does."""
    run("unshare", "--mount", "sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"', folder, *command)


def without_files(*command):
    os.closerange(3, 1 << 16)
    print(os.open(os.devnull, os.O_RDONLY), flush=True)
    run(*command)


def failed_exec(program):
    try:
        os.execv(program, [program])
    except OSError as error:
        print(error.errno, flush=True)
    worker()


def as_service(*command):
    """Becomes the command, with only the system calls of systemd's @system-service."""
    def calls(group):
        for line in subprocess.check_output(["systemd-analyze", "syscall-filter", group], text=True).splitlines()[1:]:
            entry = line.strip()
            if entry.startswith("@"):
                yield from calls(entry)
            elif entry and not entry.startswith("#"):
                yield entry

    kill_process, allow = ctypes.c_uint32(0x80000000), ctypes.c_uint32(0x7FFF0000)
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    rules = ctypes.c_void_p(seccomp.seccomp_init(kill_process))
    for call in {*calls("@system-service"), *calls("@default")}:
        seccomp.seccomp_rule_add(rules, allow, seccomp.seccomp_syscall_resolve_name(call.encode()), 0)
    assert seccomp.seccomp_load(rules) == 0
    os.execvp(command[0], command)


def terminated(count):
    """Ends busy workers by a signal, in turn, and prints the id of each and the longest that it can have lived."""
    def scan():
        while True:
            os.stat("/")

    def work(ready):
        threading.Thread(target=scan, name="worker").start()
        os.write(ready, b"x")
        scan()

    is_ready, ready = os.pipe()
    for _ in range(int(count)):
        began = time.monotonic_ns()
        process = multiprocessing.get_context("fork").Process(target=work, args=(ready,))
        process.start()
        os.read(is_ready, 1)
        time.sleep(0.002)
        process.terminate()
        process.join()
        print(process.pid, time.monotonic_ns() - began)
    time.sleep(0.1)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
