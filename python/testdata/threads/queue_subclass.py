import queue


class Unique(queue.Queue):
    def _init(self, maxsize):
        self.queue = {}

    def _put(self, item):
        self.queue[item] = True

    def _get(self):
        item = next(iter(self.queue))
        del self.queue[item]
        return item


q = Unique()
for letter in "banana":
    q.put(letter)
print(q.qsize(), q.get())
with q.mutex:
    q.queue.clear()
q.put("z")
print(q.get(), q.empty())
