"""Random tokens. Like all else here they are the same on every run, so they are no secret."""
import random

_source = random.Random()

choice = _source.choice
randbits = _source.getrandbits


def randbelow(exclusive_upper_bound):
    if exclusive_upper_bound <= 0:
        raise ValueError("Upper bound must be positive.")
    return _source.randrange(exclusive_upper_bound)


def token_bytes(nbytes=None):
    size = 32 if nbytes is None else nbytes
    return randbits(8 * size).to_bytes(size, "big")


def token_hex(nbytes=None):
    return token_bytes(nbytes).hex()
