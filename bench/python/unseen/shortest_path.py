import heapq


def dijkstra(graph, start):
    distances = {start: 0}
    waiting = [(0, start)]
    while waiting:
        distance, node = heapq.heappop(waiting)
        if distance > distances[node]:
            continue
        for neighbour, length in graph[node]:
            if distance + length < distances.get(neighbour, float("inf")):
                distances[neighbour] = distance + length
                heapq.heappush(waiting, (distance + length, neighbour))
    return distances


graph = {n: [((n * k + k) % 2000, (n + k * k) % 17 + 1) for k in range(1, 7)] for n in range(2000)}
print(sum(max(dijkstra(graph, start).values()) for start in range(50)))
