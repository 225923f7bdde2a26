"""Coroutines that share one thread. Callbacks run in the order that CPython 3.13 gives them."""
from .combine import ALL_COMPLETED, FIRST_COMPLETED, FIRST_EXCEPTION, as_completed, gather, shield, wait
from .events import Handle, TimerHandle, get_event_loop, get_running_loop, new_event_loop, set_event_loop
from .exceptions import BrokenBarrierError, CancelledError, InvalidStateError, TimeoutError
from .futures import Future, isfuture
from .locks import Barrier, BoundedSemaphore, Condition, Event, Lock, Semaphore
from .loop import EventLoop
from .queues import LifoQueue, PriorityQueue, Queue, QueueEmpty, QueueFull, QueueShutDown
from .runners import Runner, run
from .taskgroups import TaskGroup
from .tasks import Task, all_tasks, create_task, current_task, ensure_future, iscoroutine, iscoroutinefunction, sleep
from .threads import run_coroutine_threadsafe, to_thread, wrap_future
from .timeouts import Timeout, timeout, timeout_at, wait_for

Future.__module__ = Task.__module__ = "_asyncio"
AbstractEventLoop = BaseEventLoop = SelectorEventLoop = EventLoop
