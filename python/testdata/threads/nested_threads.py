import threading

found = []


def branch(path):
    if len(path) == 3:
        found.append(path)
        return
    children = [threading.Thread(target=branch, args=(path + side,)) for side in "lr"]
    for child in children:
        child.start()
    for child in children:
        child.join()


branch("")
print(sorted(found))
