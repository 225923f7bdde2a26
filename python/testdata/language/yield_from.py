def inner():
    total = 0
    try:
        while (n := (yield total)) is not None:
            total += n
    except ValueError:
        return "thrown"
    return total


def outer():
    print("got", (yield from inner()))
    print("got", (yield from inner()))
    yield from "ab"


def walk(tree):
    for node in tree:
        yield from walk(node) if isinstance(node, list) else [node]


g = outer()
print(next(g), g.send(2), g.send(3), next(g), g.throw(ValueError()), list(g), list(walk([1, [2, [3]], 4])))
