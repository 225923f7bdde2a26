from queue import Queue
from threading import Thread


def stage(change, source, sink):
    for item in iter(source.get, None):
        sink.put(change(item))
    sink.put(None)


queues = [Queue(1), Queue(2), Queue()]
for change, source, sink in zip((str.upper, lambda word: word + "!"), queues, queues[1:]):
    Thread(target=stage, args=(change, source, sink)).start()
for word in "one two three four".split() + [None]:
    queues[0].put(word)
print(list(iter(queues[2].get, None)))
