class Node(object):
    def __init__(self, value, following=None):
        self.value = value
        self.following = following


class Stack(object):
    def __init__(self):
        self.top = None
        self.size = 0

    def push(self, value):
        self.top = Node(value, self.top)
        self.size += 1

    def pop(self):
        if self.top is None:
            raise IndexError("empty")
        node, self.top = self.top, self.top.following
        self.size -= 1
        return node.value

    def __len__(self):
        return self.size


def churn(rounds):
    stack, total = Stack(), 0
    for _ in range(rounds):
        for i in range(100):
            stack.push(i)
        while stack:
            total += stack.pop()
    return total


print(churn(7000))
