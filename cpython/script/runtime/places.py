"""Threads, and the processes and interpreters that they live in."""
import fcntl
import json
import mmap
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
import traceback


class Worker(object):
    """One thread of the experiment. If later, a step starts it. A supervisor only starts and joins."""

    def __init__(self, name, function, later=False, daemon=False, main=False,
                 nice=0, affinity=None, replies=False, supervisor=False):
        self.name, self.function, self.later, self.daemon = name, function, later, daemon
        self.main, self.nice, self.affinity = main, nice, affinity
        self.replies = replies and os.pipe()
        self.number, self.loops, self.range = len(run.workers), 0, None
        self.device = self.loop_device = None
        self.first_core, self.supervisor = None, supervisor
        run.workers.append(self)

    def count_at_gate(self):
        return 0 if self.later else 1

    def start(self, gated=False):
        self.thread = threading.Thread(target=self.live, args=(gated,), name=native_text(self.name))
        self.join, self.is_alive = self.thread.join, self.thread.is_alive
        self.thread.start()
        run.home.started.append(self)

    def live(self, gated):
        try:
            self.settle()
            if gated and self.first_core is not None:
                pin([self.first_core])
                wait_at_gate()
                pin(run.cores)
            elif gated:
                wait_at_gate()
            self.function(self)
        except Exception:
            fail()
        if not self.daemon and run.home.needed.pop() == 0:
            run.home.done()

    def settle(self):
        # On Linux both apply to the calling thread. Without root, nice can only rise.
        if self.nice and LINUX:
            os.nice(max(0, run.nice + self.nice - os.nice(0)))
        if self.affinity and run.cores:
            pin([run.cores[core % len(run.cores)] for core in self.affinity])

    def finished_turns(self):
        if self.range is None:
            return self.loops
        n, numbers = self.range
        return self.loops + max(0, n - numbers.__length_hint__() - 1)


def spread(workers):
    """Gives each thread cores of its own or, if there are too few, a core to begin on.

    Linux tends to wake a thread on its waker's core, and some virtual machines'
    kernels do so while another core idles. Threads would then take turns on one
    core for most of a short run, though the experiment asks for several.
    """
    if not run.cores or any(worker.affinity for worker in workers):
        return
    workers = [worker for worker in workers if not worker.supervisor]
    for number, worker in enumerate(workers):
        if len(workers) <= len(run.cores):
            worker.affinity = range(number, len(run.cores), len(workers))
        else:
            worker.first_core = run.cores[number % len(run.cores)]


def threads(name, function, count=1, main=False, **settings):
    names = [name] if count == 1 else [u"%s-%d" % (name, n + 1) for n in range(count)]
    return [Worker(each, function, main=main and each == names[0], **settings) for each in names]


def native_text(text):
    return text.encode("utf-8") if PYTHON2 else text


def background(name, function):
    """Starts a thread that is no part of the experiment, and sleeps until the end."""
    thread = threading.Thread(target=function, name="gilscope-" + name)
    thread.daemon = run.home.allows_daemons
    thread.start()


class Home(object):
    """An interpreter, with the workers and the further homes within it."""

    allows_daemons = True

    def __init__(self, units, later=False):
        self.units, self.later, self.started = units, later, []
        self.workers = [unit for unit in units if isinstance(unit, Worker)]
        self.needed = list(range(sum(not worker.daemon for worker in self.workers)))
        self.number, self.cpu, self.awaited = len(run.homes), 0, bool(self.needed)
        run.homes.append(self)

    def count_at_gate(self):
        return 0 if self.later else sum(unit.count_at_gate() for unit in self.units)

    def start_units(self, gated):
        """Returns the worker, if any, that the calling thread is to become."""
        run.home = self
        own = None
        for unit in self.units:
            if isinstance(unit, Worker) and unit.main:
                own, threading.current_thread().name = unit, native_text(unit.name)
                tell_recorder("name", unit.name.encode("utf-8"))
            elif not unit.later:
                unit.start(gated)
        return own

    def figures(self):
        return {
            "cpu": cpu_time() - self.cpu,
            "loops": dict((worker.name, worker.finished_turns()) for worker in self.workers),
            "latencies": [list(series.latencies) for series in run.series],
            "counters": dict((name, value()) for name, value in run.counters.items()),
        }


class Outpost(Home):
    """A home other than the main one. It leaves its figures in a file that all share."""

    def __init__(self, units, later=False):
        Home.__init__(self, units, later)
        self.unreported = [True]
        if len(units) == 1 and self.workers:
            units[0].main = True
        if not run.log:
            run.log, path = tempfile.mkstemp()
            os.unlink(path)
            fcntl.fcntl(run.log, fcntl.F_SETFL, os.O_APPEND)
        run.gather = gather

    def live(self, gated):
        self.note(pid=os.getpid())
        own = self.start_units(gated)
        background("reporter", self.report_when_stopped)
        if gated:
            self.cpu = cpu_time()
        if own:
            own.live(gated)
        for unit in self.started:
            unit.join()
        self.report(ended=True)

    def done(self):
        os.write(run.done[1], b".")

    def note(self, **facts):
        os.write(run.log, json.dumps([self.number, facts]).encode("ascii") + b"\n")

    def report(self, ended):
        if self.unreported and self.unreported.pop():
            self.note(ended=ended, **self.figures())

    def report_when_stopped(self):
        os.read(run.stop[0], 1)
        self.report(ended=False)
        time.sleep(PATIENCE)
        os._exit(0)


# Seconds that the end of the run waits for a thread to get its GIL.
PATIENCE = 5


def gather():
    """Stops the other homes, and returns their figures."""
    close_stop()
    limit = now() + PATIENCE
    while True:
        size, homes = os.fstat(run.log).st_size, {}
        for line in (mmap.mmap(run.log, size)[:] if size else b"").split(b"\n")[:-1]:
            number, facts = json.loads(line.decode("ascii"))
            homes.setdefault(number, {}).update(facts)
        silent = [facts for facts in homes.values() if "loops" not in facts]
        if not silent or now() > limit:
            break
        time.sleep(0.002)
    run.children += [facts["pid"] for facts in homes.values()
                     if facts["pid"] != run.pid and not facts.get("ended")]
    if silent:
        fail("a process or an interpreter never let go of its GIL, so it has no figures")
    return list(homes.values())


FORKING = multiprocessing if PYTHON2 else multiprocessing.get_context("fork")
__import__("multiprocessing.forking" if PYTHON2 else "multiprocessing.popen_fork")  # Or the first start would.


class Process(Outpost):
    def start(self, gated=False):
        process = FORKING.Process(target=self.live, args=(gated,))
        self.join, self.is_alive = process.join, process.is_alive
        process.start()
        run.home.started.append(self)

    def live(self, gated):
        close_stop()
        for series in run.series:
            del series.latencies[:]
        for mutex in run.mutexes:  # A fork may have copied it locked.
            mutex.reset()
        Outpost.live(self, gated)


class Interpreter(Outpost):
    """A subinterpreter with a GIL of its own. It runs this file again, as far as its own home."""

    allows_daemons = False

    def start(self, gated=False):
        thread = threading.Thread(target=self.host, args=(gated,), name="gilscope-interpreter")
        self.join, self.is_alive = thread.join, thread.is_alive
        thread.start()
        run.home.started.append(self)

    def host(self, gated):
        shared = "pid cores nice rates interval ends gate ready done stop log".split()
        scope = {"__name__": "subinterpreter", "inherited": dict((key, getattr(run, key)) for key in shared)}
        interpreters = __import__("_interpreters")
        error = interpreters.run_string(interpreters.create(), (
            "scope = %r\nexec(compile(open(%r, 'rb').read(), %r, 'exec'), scope)\n"
            "scope['run'].homes[%d].live(%r)" % (scope, __file__, __file__, self.number, gated)))
        if error:
            fail(error.errdisplay)

    def live(self, gated):
        sys.setswitchinterval(run.interval)
        spread(run.workers)
        Outpost.live(self, gated)

    def figures(self):
        return dict(Outpost.figures(self), cpu=0)  # Its process counts the CPU time.


class Program(Home):
    """The main interpreter of the main process."""

    def done(self):
        for home in run.homes:
            if home is not self and home.awaited:
                os.read(run.done[0], 1)
        finish("finished")
