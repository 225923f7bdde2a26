from multiprocessing import Pipe, Process

def answer(end):
    while (question := end.recv()) != "stop":
        end.send(question.upper())
    end.send_bytes(b"bye")
    end.close()

if __name__ == "__main__":
    ours, theirs = Pipe()
    p = Process(target=answer, args=(theirs,))
    p.start()
    print(ours.poll(), ours.poll(0.01))
    for question in "ping", "pong":
        ours.send(question)
        print(ours.poll(60), ours.recv())
    ours.send("stop")
    print(ours.recv_bytes())
    p.join()
