from itertools import combinations, combinations_with_replacement, permutations, product


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print(list(product("ab", range(2))), list(product("ab", repeat=2)), list(product()), list(product("a", "")), list(permutations("abc")))
for size in range(5):
    for kind in (permutations, combinations, combinations_with_replacement):
        print(["".join(choice) for choice in kind("abc", size)], list(kind("", size)))
attempt(lambda: combinations("a", -1))
attempt(lambda: product("a", repeat=-1))
