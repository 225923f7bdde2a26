from multiprocessing import Array, Process

def negate(numbers):
    for i in range(len(numbers)):
        numbers[i] = -numbers[i]

if __name__ == "__main__":
    numbers = Array("i", range(5))
    p = Process(target=negate, args=(numbers,))
    p.start()
    p.join()
    numbers[:2] = [7, 8]
    print(numbers[:], numbers[-1], list(Array("d", 2)), sum(numbers))
    try:
        numbers[5]
    except IndexError as error:
        print(error)
