def depth(n):
    return n and 1 + depth(n - 1)


def forever():
    forever()


nested = []
for _ in range(200_000):
    nested = [nested]
print(depth(900))
for action in (forever, lambda: repr(nested), lambda: nested == nested[0]):
    try:
        action()
    except RecursionError:
        print("too deep")
