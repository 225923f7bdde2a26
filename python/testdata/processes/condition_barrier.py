import multiprocessing

def take_turn(n, turn, changed, barrier):
    barrier.wait()
    with changed:
        changed.wait_for(lambda: turn.value == n)
        print("turn", n)
        turn.value += 1
        changed.notify_all()

if __name__ == "__main__":
    shared = multiprocessing.Value("i", 0), multiprocessing.Condition(), multiprocessing.Barrier(3)
    players = [multiprocessing.Process(target=take_turn, args=(n, *shared)) for n in (2, 1, 0)]
    for player in players:
        player.start()
    for player in players:
        player.join()
