"""Processes that are no forks of their parent."""
import json
import multiprocessing
import os
import sys


class Descriptor(object):
    """Takes a file descriptor to a new process, where it is a plain number again."""

    def __init__(self, number):
        self.number = number

    def __reduce__(self):
        return adopt, (multiprocessing.reduction.DupFd(self.number),)


def adopt(duplicate):
    return duplicate.detach()


# Only a semaphore with a name can be sent. A new process replaces its own at once, so those need none.
SENDABLE = FORKING if PYTHON2 or __name__ != "__main__" else multiprocessing.get_context("spawn")


class NewProcess(Process):
    """Started by spawn or by forkserver. It imports this file, and is then sent all that it shares."""

    def start(self, gated=False):
        if PYTHON2:
            return Process.start(self, gated)
        os.environ["GILSCOPE_RATES"] = json.dumps(run.rates)  # Or the import would measure them again.
        process = multiprocessing.get_context(run.start_method).Process(target=arrive, args=(
            self.number,
            dict((key, getattr(run, key)) for key in "pid cores nice interval ends".split()),
            [Descriptor(end) for end in (run.log, run.done[1], run.stop[0])],
            [worker.replies and [Descriptor(end) for end in worker.replies] for worker in run.workers],
            dict((name, globals()[name]) for name in run.shared)))
        self.join, self.is_alive = process.join, process.is_alive
        process.start()
        run.home.started.append(self)


def arrive(home, settings, descriptors, replies, shared):
    run.__dict__.update(settings)
    run.log, run.done, run.stop = descriptors[0], [None, descriptors[1]], [descriptors[2]]
    for worker, ends in zip(run.workers, replies):
        worker.replies = ends
    globals().update(shared)
    sys.setswitchinterval(run.interval)
    spread(run.workers)
    run.homes[home].live(gated=False)


def start_by(method, shared):
    """Chooses how a step starts a process, and names the globals that must be sent to it."""
    run.start_method, run.shared = method, shared
    run.tidy = tidy


def tidy():
    """Does what os._exit skips, which would leave the semaphores' names and the server's socket behind."""
    for process in multiprocessing.active_children():  # One may still be starting.
        process.terminate()
    __import__("multiprocessing.util").util._run_finalizers()
