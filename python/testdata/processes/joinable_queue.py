from multiprocessing import JoinableQueue, Process

def consume(jobs):
    while True:
        print("got", jobs.get())
        jobs.task_done()

if __name__ == "__main__":
    jobs = JoinableQueue()
    Process(target=consume, args=(jobs,), daemon=True).start()
    for job in "abc":
        jobs.put(job)
    jobs.join()
    try:
        jobs.task_done()
    except ValueError as error:
        print(error)
