def divide(a, b):
    return a // b


print("before")
try:
    divide(1, 0)
finally:
    print("after")
