import random


class Unavailable(ConnectionError):
    def __init__(self, host, status=503):
        super().__init__(f"{host} answered {status}")
        self.status = status


def fetch(host):
    if random.random() < 0.8:
        raise Unavailable(host)
    return b"<html>" + host.encode() + b"</html>"


random.seed(1)
for host in "one.example", "two.example":
    for attempt in range(1, 4):
        try:
            page = fetch(host)
        except OSError as error:
            print(f"attempt {attempt}: {error!s} ({error.status}), waiting {0.1 * 2 ** attempt:.1f}s")
        else:
            print("%r is %d bytes" % (host, len(page)))
            break
    else:
        raise RuntimeError(f"gave up on {host}") from None
