from multiprocessing import Process

count = 0
items = []

def change(argument):
    global count
    count += 1
    items.append(count)
    argument["seen"] = True
    print("child", count, items, argument)

if __name__ == "__main__":
    table = {}
    for _ in range(2):
        p = Process(target=change, args=(table,))
        p.start()
        p.join()
    print("parent", count, items, table)
