from multiprocessing import Pipe, Process

def produce(writer):
    for n in range(3):
        writer.send(n)

if __name__ == "__main__":
    reader, writer = Pipe(duplex=False)
    p = Process(target=produce, args=(writer,))
    p.start()
    writer.close()
    try:
        while True:
            print(reader.recv())
    except EOFError:
        print("the end")
    for action in lambda: reader.send(1), lambda: writer.send(1):
        try:
            action()
        except OSError as error:
            print(error)
    p.join()
