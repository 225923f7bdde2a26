"""Results that pass between a loop and other threads."""
from contextvars import copy_context

from .events import get_event_loop, get_running_loop
from .futures import Future, copy_outcome
from .tasks import ensure_future, iscoroutine


def wrap_future(future, *, loop=None):
    if isinstance(future, Future):
        return future
    loop = loop or get_event_loop()
    wrapper = Future(loop=loop)

    def pass_on_cancellation(_):
        if wrapper.cancelled():
            future.cancel()

    def deliver():
        if not wrapper.cancelled():
            copy_outcome(future, wrapper)

    def tell_loop(_):
        if not loop.is_closed():
            loop.call_soon_threadsafe(deliver)

    wrapper.add_done_callback(pass_on_cancellation)
    future.add_done_callback(tell_loop)
    return wrapper


async def to_thread(func, /, *args, **kwargs):
    context = copy_context()
    return await get_running_loop().run_in_executor(None, lambda: context.run(func, *args, **kwargs))


def run_coroutine_threadsafe(coro, loop):
    import concurrent.futures
    if not iscoroutine(coro):
        raise TypeError("A coroutine object is required")
    future = concurrent.futures.Future()

    def deliver(task):
        if task.cancelled():
            future.cancel()
        if future.set_running_or_notify_cancel():
            copy_outcome(task, future)

    def start():
        task = ensure_future(coro, loop=loop)

        def pass_on_cancellation(_):
            if future.cancelled() and not loop.is_closed():
                loop.call_soon_threadsafe(task.cancel)

        future.add_done_callback(pass_on_cancellation)
        task.add_done_callback(deliver)

    loop.call_soon_threadsafe(start)
    return future
