class Box:
    value = 1


def place():
    print("once")
    return box


box, items, pair = Box(), [1], ([],)
alias = items
place().value += 2
items += [2]
items[0] <<= 3
text = "a"
text *= 2
print(box.value, Box.value, alias, text)
try:
    pair[0] += [1]
except TypeError as error:
    print(error, pair)
try:
    text -= 1
except TypeError as error:
    print(error)
