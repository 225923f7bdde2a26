"""Queues, requests and event loops."""
import asyncio
import ctypes
import fcntl
import heapq
import itertools
import os
import select
import struct
import termios
import threading


class Request(object):
    """A job that a thread has taken. It is done when its block ends, unless it was passed on."""

    def __init__(self, job):
        self.job = job

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.job:
            series, due, sender, ticket = self.job
            run.series[series].latencies.append(now() - due)
            if sender is not None:
                os.write(run.workers[sender].replies[1], struct.pack("q", ticket))
            elif ticket:
                WAITING.pop(ticket).set()


WAITING, TICKETS = {}, itertools.count(1)


class Jobs(object):
    """What both kinds of queue do. A job is its series, when it fell due, and where to reply."""

    def job(self, sender=None, ticket=0):
        return self.series.number, now(), sender, ticket

    def put(self, request=None):
        if request and request.job:
            job, request.job = request.job, None
            self.add(job)
        else:
            self.add(self.job())

    def get(self):
        return Request(self.take())

    def submit(self, me):
        """Puts a job and waits until it is done, as with a future."""
        if me.replies:
            self.add(self.job(me.number))
            os.read(me.replies[0], 8)
        else:
            ticket = next(TICKETS)
            done = WAITING[ticket] = threading.Event()
            self.add(self.job(None, ticket))
            done.wait()


class Queue(Jobs):
    """A queue between threads."""

    def __init__(self, name, capacity=0):
        items = __import__("Queue" if PYTHON2 else "queue").Queue(capacity)
        self.series, self.add, self.take = Series(name), items.put, items.get


pickle = __import__("cPickle" if PYTHON2 else "pickle")


class Pipe(Jobs):
    """A queue that other processes can reach, and that an event loop can watch."""

    SIZE = 64

    def __init__(self, name, capacity=0, deadline=None, context=FORKING):
        self.series = Series(name, deadline)
        self.room = capacity and context.Semaphore(capacity)
        self.out, self.into = os.pipe()
        if LINUX:
            fcntl.fcntl(self.into, 1031, 1 << 20)  # F_SETPIPE_SZ

    def __getstate__(self):
        return dict(self.__dict__, out=Descriptor(self.out), into=Descriptor(self.into))

    def add(self, job, wait=True):
        if not self.room or self.room.acquire(wait):
            os.write(self.into, pickle.dumps(job, 2).ljust(self.SIZE))

    def read(self):
        return os.read(self.out, self.SIZE)

    def length(self):
        if not LINUX:
            return 1
        size = ctypes.c_int()
        HOLDS_GIL.ioctl(self.out, ctypes.c_ulong(termios.FIONREAD), ctypes.byref(size))
        return size.value // self.SIZE

    def take(self, wait=True):
        while True:
            try:
                job = pickle.loads(self.read())
            except OSError:  # An event loop has made the pipe non-blocking.
                if not wait:
                    return None
                select.select([self.out], [], [])
            else:
                if self.room:
                    self.room.release()
                return job


class Inbox(Pipe):
    """A Pipe whose users are in one process. As with a Queue, a get keeps the GIL unless it must wait."""

    unblocked = None

    def read(self):
        if LINUX:
            self.unblocked = self.unblocked or os.open("/proc/self/fd/%d" % self.out, os.O_RDONLY | os.O_NONBLOCK)
            data = ctypes.create_string_buffer(self.SIZE)
            if HOLDS_GIL.read(self.unblocked, data, ctypes.c_size_t(self.SIZE)) > 0:
                return data.raw
        return Pipe.read(self)


def arrivals(pipe, rate, steady=False):
    """Feeds a queue, whether or not the threads keep up."""
    def feed():
        due = woke = now()
        while True:
            due += (1.0 if steady else random.expovariate(1)) / rate
            sleeps = due > now()
            wait_until(due)
            if sleeps:  # If the feeder oversleeps, that is no latency of the program's.
                woke = now()
            pipe.add((pipe.series.number, max(due, woke), None, 0), wait=False)
    return feed


class LoopDevice(object):
    """Answers an event loop's tasks on time, where the loop's own timers round up to a millisecond."""

    def __init__(self, timer):
        self.loop, self.timer, self.waiting = asyncio.get_running_loop(), timer, []
        self.loop.add_reader(self.timer.fd, self.answer)

    def ask(self, seconds):
        answer = self.loop.create_future()
        heapq.heappush(self.waiting, (now() + seconds, id(answer), answer))
        if self.waiting[0][2] is answer:
            self.timer.set(seconds)
        return answer

    def answer(self):
        while self.waiting and self.waiting[0][0] <= now():
            heapq.heappop(self.waiting)[2].set_result(None)
        self.timer.set(self.waiting[0][0] - now() if self.waiting else 86400)


def async_io(me, seconds):
    if not (LINUX and seconds):
        return asyncio.sleep(seconds)
    if me.loop_device is None or me.loop_device.loop.is_closed():
        me.device = me.device or Timer()
        me.loop_device = LoopDevice(me.device)
    return me.loop_device.ask(seconds)


def run_tasks(me, task, n):
    async def together():
        await asyncio.gather(*[task() for _ in range(n)])
    run_loop(me, together)


def serve(me, pipe, task):
    """Runs a task for each job, forever."""
    tasks = set()

    async def handle(job):
        with Request(job) as request:
            await task(request)

    def accept():
        for _ in range(pipe.length()):
            job = pipe.take(wait=False)
            if job:
                started = asyncio.ensure_future(handle(job))
                tasks.add(started)
                started.add_done_callback(tasks.discard)

    async def listen():
        os.set_blocking(pipe.out, False)
        asyncio.get_running_loop().add_reader(pipe.out, accept)
        await asyncio.Event().wait()
    run_loop(me, listen)


def run_loop(me, coroutine):
    def reply():
        # Like asyncio with its own socket, it reads until there is no more.
        try:
            while True:
                for ticket, in struct.iter_unpack("q", os.read(me.replies[0], 4096)):
                    WAITING.pop(ticket).set_result(None)
        except BlockingIOError:
            pass

    loop = asyncio.new_event_loop()
    if me.replies:
        os.set_blocking(me.replies[0], False)
        loop.add_reader(me.replies[0], reply)
    loop.run_until_complete(coroutine())
    loop.close()
    if me.replies:
        os.set_blocking(me.replies[0], True)


async def result_of(me, jobs):
    """Puts a job, and lets other tasks run until it is done."""
    ticket = next(TICKETS)
    done = WAITING[ticket] = asyncio.get_running_loop().create_future()
    jobs.add(jobs.job(me.number, ticket))
    await done


async def async_every(period, series, turns=None):
    """A timer within a task."""
    due = now()
    while turns != 0:
        due += period
        if due > now():
            await asyncio.sleep(due - now())
        yield
        series.latencies.append(now() - due)
        turns = turns and turns - 1
