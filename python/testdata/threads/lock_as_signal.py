import threading

ping, pong = threading.Lock(), threading.Lock()
pong.acquire()


def play(word, mine, other):
    for i in range(3):
        mine.acquire()
        print(word, i)
        other.release()


threading.Thread(target=play, args=("pong", pong, ping)).start()
play("ping", ping, pong)
