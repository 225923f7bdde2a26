"""Gives asyncio a clock that jumps over each wait, so that the order of timers cannot depend on the machine's load."""
import asyncio
import selectors

now = 0.0
poll = selectors.DefaultSelector.select


def jump(selector, timeout=None):
    global now
    now += timeout or 0
    return poll(selector, timeout and 0)


selectors.DefaultSelector.select = jump
asyncio.BaseEventLoop.time = lambda loop: now
