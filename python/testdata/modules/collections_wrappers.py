from collections import ChainMap, UserDict, UserList


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


chain = ChainMap({"a": 1}, {"a": 2, "b": 3})
chain["c"] = 4
print(chain, chain["a"], list(chain), len(chain), chain.new_child().maps, chain.parents, dict(chain), chain.get("z"), chain.copy())


class Lower(UserDict):
    def __setitem__(self, key, value):
        super().__setitem__(key.lower(), value)


items = UserList([2, 1])
items.append(0)
items.sort()
print(Lower(A=1), Lower({"B": 2}).data, list(Lower(C=1).items()), items, items[1:] + [5], items == [0, 1, 2], items.pop())
attempt(lambda: chain["z"])
attempt(lambda: chain.pop("b"))
