"""Two threads bounce one byte over a socket pair: as many GIL events as a program can make."""

import socket
from multiprocessing.pool import ThreadPool


def player(end):
    for _ in range(100000):
        end.send(end.recv(1))


ends = socket.socketpair()
ends[0].send(b"o")
ThreadPool(2).map(player, ends)
