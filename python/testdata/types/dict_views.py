def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


d = {"a": 1, "b": 2}
keys, values, items = d.keys(), d.values(), d.items()
d["c"] = 3
print(keys, values, items, len(keys), "a" in keys, 3 in values, ("a", 1) in items, ("a", 2) in items, 1 in items, list(reversed(items)))
print(sorted(keys & {"a", "z"}), sorted(keys | ["z"]), sorted(keys - "a"), sorted(keys ^ {"a", "z"}), sorted({"a", "z"} - keys))
print(keys == {"a", "b", "c"}, keys >= {"a"}, items == dict(d).items(), keys.isdisjoint("xy"), type(iter(values)).__name__, bool({}.keys()))
attempt(lambda: keys[0])
attempt(lambda: hash(keys))
attempt(lambda: [d.pop(key) for key in d])
attempt(lambda: [d.setdefault(key * 2) for key, _ in d.items()])
