from multiprocessing import Value

for code, number in ("b", 200), ("B", -1), ("h", 40000), ("i", 2**31), ("q", 2**63), ("d", 1), ("f", 0.1):
    print(code, Value(code).value, Value(code, number).value)
try:
    Value("i").value = 1.5
except TypeError:
    print("not an integer")
