import json


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


data = {"name": "é\"\n😀", "n": [1, 2.5, None, True, (2**70,)], "empty": {}, "none": [], 3: float("inf"), None: 1e-7}
print(json.dumps(data))
print(json.dumps(data, indent=2, ensure_ascii=False))
print(json.dumps({"b": 1, "a": {1}}, sort_keys=True, separators=(",", ":"), default=list), json.dumps({(): 1}, skipkeys=True))
print(json.loads(json.dumps(data)), json.loads(b' [1e2, -0, "\\u00e9\\/"] '), json.loads('{"a": 1.5}', object_hook=len), json.loads("1.5", parse_float=str))
for text in ("", "[1,]", '{"a" 1}', "{a: 1}", '{"a": 1,}', "[1 2]", "1 2", '"a', '"\\x"', '"\n"', "tru", "01", '"\\u12"', "[\n\n-]", "1.e"):
    attempt(lambda: json.loads(text))
loop = []
loop.append(loop)
attempt(lambda: json.dumps({1}))
attempt(lambda: json.dumps(loop))
attempt(lambda: json.dumps({(): 1}))
attempt(lambda: json.dumps(float("nan"), allow_nan=False))
attempt(lambda: json.loads(1))
print(json.decoder.JSONDecodeError is json.JSONDecodeError)
