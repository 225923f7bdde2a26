import multiprocessing

def main():
    seen = [1]
    pair = (seen, seen)

    def work():
        pair[0].append(2)
        print(seen, pair)

    p = multiprocessing.get_context("fork").Process(target=lambda: work())
    p.start()
    p.join()
    print(seen)

main()
