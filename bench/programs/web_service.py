"""A threaded web service that is never idle. Prints the requests a second that it answers.

The clients run on the last core, and stay out of a recording. Pin the service to another.
"""

import json
import os
import selectors
import socket
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import harness

CONNECTIONS, REQUESTS = 8, 5000


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1  # so that an answer comes whole

    def do_GET(self):
        body = json.dumps([{"id": n, "name": f"item {n}"} for n in range(50)]).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def clients(port):
    os.sched_setaffinity(0, [os.cpu_count() - 1])
    request, waiting = b"GET / HTTP/1.1\r\n\r\n", selectors.DefaultSelector()
    for _ in range(CONNECTIONS):
        connection = socket.create_connection(("127.0.0.1", port))
        connection.sendall(request)
        connection.recv(65536)
        waiting.register(connection, selectors.EVENT_WRITE)
    began, answered = time.monotonic(), 0
    for key in list(waiting.get_map().values()):
        key.fileobj.sendall(request)
        waiting.modify(key.fileobj, selectors.EVENT_READ)
    while answered < REQUESTS:
        for key, _ in waiting.select():
            key.fileobj.recv(65536)
            key.fileobj.sendall(request)
            answered += 1
    harness.report_rate(answered, time.monotonic() - began)


if sys.argv[1:]:
    clients(int(sys.argv[1]))
else:
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.handle_error = lambda *_: None  # the clients leave with requests unanswered
    threading.Thread(target=server.serve_forever, daemon=True).start()
    subprocess.run([sys.executable, __file__, str(server.server_port)], env={}, check=True)
