import heapq


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


heap = [n * 37 % 23 for n in range(20)]
heapq.heapify(heap)
print(heap)
heapq.heappush(heap, 4)
print(heapq.heappop(heap), heapq.heapreplace(heap, 50), heapq.heappushpop(heap, -1), heapq.heappushpop(heap, 9), heap)
print(heapq.nsmallest(3, heap), heapq.nlargest(2, ["a", "ccc", "bb"], key=len), list(heapq.merge([1, 4], [2, 3], [])), [heapq.heappop(heap) for _ in range(20)])
attempt(lambda: heapq.heappop([]))
attempt(lambda: heapq.heappush((), 1))
attempt(lambda: heapq.heappush([(1, {})], (1, {1: 1})))
attempt(lambda: heapq.heapreplace([], 1))
