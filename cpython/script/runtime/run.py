"""Beginning, ending and measuring the run."""
import ctypes
import json
import os
import platform
import select
import signal
import sys
import threading
import time
import traceback


PYTHON2, LINUX = sys.version_info[0] == 2, sys.platform.startswith("linux")
now = time.time if PYTHON2 else time.perf_counter
cpu_time = time.clock if PYTHON2 else time.process_time
range = xrange if PYTHON2 else range


class Run(object):
    def __init__(self, inherited):
        self.workers, self.homes, self.series, self.children, self.signals = [], [], [], [], []
        self.rates = json.loads(os.environ.get("GILSCOPE_RATES", "{}"))
        self.counters, self.shared_counters, self.mutexes = {}, {}, []
        self.cores, self.log, self.gather, self.tidy = [], None, list, list
        self.unfinished = [True]
        self.__dict__.update(inherited)
        if LINUX:
            resource = __import__("resource")
            resource.setrlimit(resource.RLIMIT_NOFILE, resource.getrlimit(resource.RLIMIT_NOFILE)[1:] * 2)


run = Run(globals().get("inherited", {}))


class Series(object):
    """The latencies of a timer's turns, or of a queue's requests."""

    def __init__(self, name, deadline=None):
        self.name, self.deadline, self.latencies = name, deadline, []
        self.number = len(run.series)
        run.series.append(self)


# A call through CDLL releases the GIL, and a call through PyDLL keeps it.
RELEASES_GIL, HOLDS_GIL = ctypes.CDLL(None), ctypes.PyDLL(None)


def pin(cores):
    mask = (ctypes.c_ubyte * 128)()
    for core in cores:
        mask[core // 8] |= 1 << core % 8
    HOLDS_GIL.sched_setaffinity(0, len(mask), mask)


def use_cores(wanted):
    if LINUX:
        mask = (ctypes.c_ubyte * 128)()
        HOLDS_GIL.sched_getaffinity(0, len(mask), mask)
        run.cores = [core for core in range(1024) if mask[core // 8] >> core % 8 & 1][:wanted]
        pin(run.cores)
    if len(run.cores) != wanted:
        sys.stderr.write("The experiment asks for %d cores, but runs on %s.\n" % (wanted, len(run.cores) or "all"))


RECORDED = hasattr(HOLDS_GIL, "gilscope_mark")


def tell_recorder(what, value):
    if RECORDED:
        getattr(HOLDS_GIL, "gilscope_" + what)(value)


def wait_at_gate():
    os.write(run.ready[1], b".")
    os.read(run.gate[0], 1)


def close_stop():
    """Once no process holds this end, every other process knows that the run is over."""
    for end in run.stop[1:]:
        os.close(end)
    run.stop = run.stop[:1]


def start_outsider(function):
    """Runs a part of the outside world in a process of its own, where it needs nobody's GIL."""
    pid = os.fork()
    if pid == 0:
        try:
            close_stop()
            os.close(1)
            wait_at_gate()
            function()
        finally:
            os._exit(0)
    run.children.append(pid)


def wait_until(due):
    if select.select([run.stop[0]], [], [], max(0, due - now()))[0]:
        os._exit(0)


def signals(plan):
    """Sends each signal, a time and whether it ends the program, to the main process."""
    plan, sent = sorted(plan), FORKING.RawArray("d", len(plan))

    def handle(*_):
        for (at, ends), when in list(zip(plan, sent))[len(run.signals):]:
            if when:
                run.signals.append({"at_s": at, "delay_s": now() - when})
                if ends:
                    finish("interrupted")

    def send():
        began = now()
        for number, (at, _) in enumerate(plan):
            wait_until(began + at)
            sent[number] = now()
            os.kill(run.pid, signal.SIGUSR1)

    signal.signal(signal.SIGUSR1, handle)
    if PYTHON2:
        signal.siginterrupt(signal.SIGUSR1, False)  # Or a read would raise.
    return send


def leave(code):
    sys.stdout.flush()
    sys.stderr.flush()
    for pid in set(run.children):
        try:
            os.kill(pid, signal.SIGKILL)
        except OSError:  # It has already ended.
            pass
    run.tidy()
    os._exit(code)


def fail(message=None):
    sys.stderr.write((message or traceback.format_exc()) + "\n")
    if os.getpid() != run.pid:
        os.kill(run.pid, signal.SIGTERM)
    leave(1)


def summarise(series, latencies):
    ordered = sorted(latencies) or [0]
    return {
        "name": series.name,
        "finished": len(latencies),
        "missed": sum(latency > series.deadline for latency in latencies) if series.deadline else 0,
        "latency_s": {"p50": ordered[len(ordered) // 2], "p99": ordered[len(ordered) * 99 // 100], "max": ordered[-1]},
    }


def finish(ending):
    """Prints the figures and ends the program, whatever its threads are doing."""
    wall = now() - run.began
    if not (run.unfinished and run.unfinished.pop()):
        return
    tell_recorder("mark", 0)
    homes = [run.home.figures()] + run.gather()
    loops, counters = {}, dict((name, value()) for name, value in run.shared_counters.items())
    for home in homes:
        loops.update(home["loops"])
        for name, value in home["counters"].items():  # Each has a copy, and only one uses it.
            if name not in counters or value != run.first_values[name]:
                counters[name] = value
    sys.stdout.write(json.dumps({
        "python": platform.python_version(),
        "cores": len(run.cores),
        "ending": ending,
        "wall_s": wall,
        "cores_busy": sum(home["cpu"] for home in homes) / wall,
        "threads": [{"name": worker.name, "loops": loops.get(worker.name, 0)} for worker in run.workers],
        "counters": counters,
        "series": [summarise(series, [latency for home in homes for latency in home["latencies"][series.number]])
                   for series in run.series],
        "signals": run.signals,
        "rates": run.rates,
    }, sort_keys=True) + "\n")
    leave(0)


def main(program, cores, switch_interval, check_interval, duration=None, outsiders=()):
    if PYTHON2:
        sys.setcheckinterval(check_interval)
    else:
        sys.setswitchinterval(switch_interval)
    # A real Ctrl-C ends the program at once, whoever holds the GIL.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    run.pid, run.interval, run.ends = os.getpid(), switch_interval, now() + (duration or 3600)
    run.first_values = dict((name, value()) for name, value in run.counters.items())
    run.nice = os.nice(0) if LINUX else 0
    run.gate, run.ready, run.done, run.stop = [os.pipe() for _ in range(4)]
    for function in outsiders:
        start_outsider(function)
    use_cores(cores)
    spread(run.workers)

    # Everything that no step starts waits at a gate, so that it all begins together.
    own = program.start_units(gated=True)
    waiting = program.count_at_gate() + len(outsiders) - bool(own)
    for _ in range(waiting):
        os.read(run.ready[0], 1)

    def keep_time():
        time.sleep(duration)
        begun.wait()
        while now() < run.ends:
            time.sleep(max(0, run.ends - now()))
        finish("time-up")

    # Whatever is no part of the experiment is done before its time begins.
    begun = threading.Event()
    if duration:
        background("clock", keep_time)
        if LINUX:  # Should the clock never get the GIL, the kernel ends the program.
            signal.alarm(int(duration * 1.2) + 2 * PATIENCE)
    if not program.awaited:
        background("finisher", program.done)
    if own:
        own.settle()
    tell_recorder("mark", 1)
    run.began, program.cpu = now(), cpu_time()
    if duration:
        run.ends = run.began + duration
        begun.set()
    os.write(run.gate[1], b"." * waiting)
    if own:
        own.live(gated=False)
    for unit in program.started:
        unit.join()
    while True:
        time.sleep(3600)
