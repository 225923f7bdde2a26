"""Heaps. The operations on one heap are native, as they are C in CPython."""

from _heapq import heapify, heappop, heappush, heappushpop, heapreplace


def nsmallest(n, iterable, key=None):
    return sorted(iterable, key=key)[: max(n, 0)]


def nlargest(n, iterable, key=None):
    return sorted(iterable, key=key, reverse=True)[: max(n, 0)]


def merge(*iterables, key=None, reverse=False):
    heads = []  # [key, item, iterator] of each input that has more, in the inputs' order
    for rest in map(iter, iterables):
        for item in rest:
            heads.append([item if key is None else key(item), item, rest])
            break
    best = max if reverse else min
    while heads:
        place = best(range(len(heads)), key=lambda i: heads[i][0])
        head = heads[place]
        yield head[1]
        for item in head[2]:
            head[:2] = item if key is None else key(item), item
            break
        else:
            del heads[place]
