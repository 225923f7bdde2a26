"""The names of multiprocessing, for threads."""

from queue import Queue
from threading import Barrier, BoundedSemaphore, Condition, Event, Lock, RLock, Semaphore
from threading import Thread as Process
from threading import current_thread as current_process

from .pool import ThreadPool as Pool

JoinableQueue = Queue


def freeze_support():
    pass
