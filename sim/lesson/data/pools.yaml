title: {en: Thread pools and process pools, zh: 线程池与进程池}
look:
  en: The same tasks go to a pool of threads or a pool of processes. Only one word of the program changes.
  zh: 同样的任务，可以交给线程池，也可以交给进程池，程序只需改一个词。
question:
  variant: tiny-threads
  text:
    en: A pool of two threads runs 300 tasks, and each computes for a few microseconds. You change it to a pool of two processes. What happens?
    zh: 两个线程的线程池要执行 300 个任务，每个只计算几微秒。把它换成两个进程的进程池，会怎样？
  choices:
    - text: {en: It gets slower, zh: 变慢}
      why:
        en: Each task and each result must be pickled and sent through a pipe. That costs much more than these tasks do.
        zh: 每个任务和每个结果都要序列化，再通过管道传送，这比任务本身的开销大得多。
    - text: {en: It gets about twice as fast, zh: 速度约为原来的两倍}
      why:
        en: That is true for large CPU-bound tasks. These are so small that nearly all the time goes into sending them.
        zh: 对较大的计算密集型任务确实如此。但这些任务太小，时间几乎都花在了传送上。
    - text: {en: It takes the same time, zh: 用时不变}
      why:
        en: The two pools have the same methods, but not the same costs. Threads share objects, while processes must copy them.
        zh: 两种池的接口相同，开销却不同：线程共享对象，进程则必须复制对象。
  answer: 0
explanation:
  en: |
    A pool keeps a few workers, and gives each task to one that is free. `concurrent.futures` has a pool of threads and a pool of processes, with the same methods. Choose by what your tasks do.

    I/O-bound tasks mostly wait, and a waiting thread does not hold the GIL. Threads are enough: {wait_threads_time} here, against {wait_processes_time} with processes.

    CPU-bound tasks in Python need the GIL all the time. Threads give them concurrency, but no parallelism. Each process has its own GIL, so the time falls from {threads_time} to {processes_time}.

    Processes share no objects. Each task and each result is pickled and sent through a pipe, so tiny tasks take {tiny_processes_time} in processes and only {tiny_threads_time} in threads. Send them in batches with `chunksize`, and it is {chunks_time}. Also keep the `__main__` guard: on Windows and macOS, and on Linux from Python 3.14, a new process imports your file again.
  zh: |
    池里保持着若干个工作线程或工作进程，哪个空闲就把任务交给哪个。`concurrent.futures` 提供了线程池和进程池，两者接口相同。选哪一个，要看任务的类型。

    I/O 密集型任务大部分时间在等待，而等待中的线程不持有 GIL，所以用线程就够了：本例中线程池用时 {wait_threads_time}，进程池用时 {wait_processes_time}。

    用 Python 写的计算密集型任务一直需要 GIL，多线程只能并发，不能并行。每个进程有自己的 GIL，所以换成进程池后，用时从 {threads_time} 降到 {processes_time}。

    进程之间不共享对象，每个任务和每个结果都要序列化后通过管道传送。因此很小的任务用进程池要 {tiny_processes_time}，用线程池只要 {tiny_threads_time}。用 `chunksize` 成批发送，可以降到 {chunks_time}。另外不要漏掉 `__main__` 判断：在 Windows、macOS 以及 Python 3.14 起的 Linux 上，新进程会重新导入你的文件。
experiment:
  python: "3.13"
  cores: 4
  program: |
    from concurrent.futures import ThreadPoolExecutor

    WORKERS = 4
    TASKS = 8
    COUNT = 300_000

    def task(number):
        n = COUNT
        while n > 0:  # CPU-bound
            n -= 1

    if __name__ == "__main__":
        with ThreadPoolExecutor(WORKERS) as pool:
            results = list(pool.map(task, range(TASKS)))
        print(len(results), "tasks done")
comments:
  CPU-bound: {zh: 计算密集型}
  I/O-bound: {zh: I/O 密集型}
show: {lanes: [threads], hide: [MainThread, ExecutorManager]}
variants:
  - id: threads
    label: {en: "Computing, threads", zh: 计算，线程池}
    headline:
      en: The workers share one GIL and take turns, so the tasks take {threads_time}.
      zh: 工作线程共用一把 GIL，只能轮流运行，用时 {threads_time}。
  - id: processes
    label: {en: "Computing, processes", zh: 计算，进程池}
    headline:
      en: Each worker has its own GIL, so the tasks take {processes_time}.
      zh: 每个工作进程都有自己的 GIL，用时 {processes_time}。
    replace: [{old: ThreadPool, new: ProcessPool}]
  - id: wait-threads
    label: {en: "Waiting, threads", zh: 等待，线程池}
    headline:
      en: The workers wait at the same time, so the tasks take {wait_threads_time}.
      zh: 工作线程同时等待，用时 {wait_threads_time}。
    replace:
      - {old: "from concurrent", new: "import time\nfrom concurrent"}
      - {old: "COUNT = 300_000\n", new: ""}
      - {old: "n = COUNT\n    while n > 0:  # CPU-bound\n        n -= 1", new: "time.sleep(0.010)  # I/O-bound"}
  - id: wait-processes
    label: {en: "Waiting, processes", zh: 等待，进程池}
    headline:
      en: Processes wait no faster than threads, and take {wait_processes_time}.
      zh: 进程并不能让等待变快，用时 {wait_processes_time}。
    like: wait-threads
    replace: [{old: ThreadPool, new: ProcessPool}]
  - id: tiny-threads
    label: {en: "Tiny tasks, threads", zh: 小任务，线程池}
    headline:
      en: Threads copy nothing, so the tiny tasks take {tiny_threads_time}.
      zh: 线程不需要复制数据，这些小任务用时 {tiny_threads_time}。
    with: [WORKERS=2, TASKS=300, COUNT=100]
  - id: tiny-processes
    label: {en: "Tiny tasks, sent to processes one by one", zh: 小任务，逐个发给进程}
    headline:
      en: Sending a task costs more than doing it, so they take {tiny_processes_time}.
      zh: 传送任务比执行任务还费时，用时 {tiny_processes_time}。
    like: tiny-threads
    replace: [{old: ThreadPool, new: ProcessPool}]
  - id: chunks
    label: {en: "Tiny tasks, sent in batches", zh: 小任务，成批发给进程}
    headline:
      en: In batches there are few messages, and the tasks take {chunks_time}.
      zh: 成批发送后消息很少，用时 {chunks_time}。
    like: tiny-processes
    replace:
      - {old: "COUNT = 300_000\n", new: "COUNT = 300_000\nBATCH = 50\n"}
      - {old: "range(TASKS)))", new: "range(TASKS),\n                                chunksize=BATCH))"}
beats:
  - id: waiting
    variant: wait-threads
    caption:
      en: Four workers share eight I/O-bound tasks. They wait at the same time, so a thread pool needs only {wait_threads_time}.
      zh: 四个工作线程分担八个 I/O 密集型任务。它们可以同时等待，所以线程池只用了 {wait_threads_time}。
  - id: computing
    variant: threads
    show: {lanes: [gil, threads], hide: [MainThread], figures: [meter]}
    caption:
      en: Give the same pool CPU-bound tasks, and the workers queue for the GIL. Only one runs at a time, for {threads_time} in all.
      zh: 同一个线程池遇到计算密集型任务，工作线程就得排队等 GIL。同一时刻只有一个在运行，共用时 {threads_time}。
  - id: processes
    variant: threads
    beside: processes
    caption:
      en: Change one word, and the workers are processes with a GIL each. The time falls from {threads_time} to {processes_time}.
      zh: 只改一个词，工作线程就成了各有一把 GIL 的进程，用时从 {threads_time} 降到 {processes_time}。
  - id: tiny
    variant: tiny-threads
    beside: tiny-processes
    caption:
      en: But each task must be sent to its process. For tiny tasks that is most of the work. Threads take {tiny_threads_time}, and processes {tiny_processes_time}.
      zh: 但每个任务都得传送给进程。任务很小时，传送反而成了主要开销：线程池用时 {tiny_threads_time}，进程池却要 {tiny_processes_time}。
  - id: batches
    variant: tiny-processes
    beside: chunks
    caption:
      en: With `chunksize`, one message carries many tasks. The time falls from {tiny_processes_time} to {chunks_time}.
      zh: 加上 `chunksize`，一条消息就能携带许多任务，用时从 {tiny_processes_time} 降到 {chunks_time}。
try:
  - text:
      en: Set `WORKERS` to 8 for the waiting tasks. There are only four cores. Does it help?
      zh: 对于等待型任务，把 `WORKERS` 改成 8。机器只有四个核心，这样有用吗？
    answer:
      en: Yes, the time is nearly halved. A waiting thread needs no core, so an I/O-bound pool can be much larger than the number of cores.
      zh: 有用，用时几乎减半。等待中的线程不占用核心，所以 I/O 密集型任务的池可以比核心数大得多。
    variant: wait-threads
    with: [WORKERS=8]
    claim: it.wall_s < 0.65 * wait_threads_time
  - text:
      en: Now set `WORKERS` to 8 for the computing processes. Does that help?
      zh: 再对做计算的进程池，把 `WORKERS` 改成 8。有用吗？
    answer:
      en: No. The four cores were already full. For CPU-bound tasks, use about one worker for each core.
      zh: 没有用，四个核心本来就已经占满了。对计算密集型任务，大约每个核心配一个工作进程即可。
    variant: processes
    with: [WORKERS=8]
    claim: it.wall_s > 0.95 * processes_time
  - text:
      en: Run the computing threads on 3.14t, which has no GIL.
      zh: 在没有 GIL 的 3.14t 上运行做计算的线程池。
    answer:
      en: The thread pool now uses all four cores, and nothing has to be copied.
      zh: 这时线程池也能用上全部四个核心，而且不需要复制任何数据。
    variant: threads
    with: [python=3.14t]
    claim: it.cores_busy > 3.3
figures:
  threads_time:
    is: time(threads.wall_s)
    label: {en: Thread pool, zh: 线程池}
  processes_time:
    is: time(processes.wall_s)
    label: {en: Process pool, zh: 进程池}
  wait_threads_time:
    is: time(wait_threads.wall_s)
    label: {en: Thread pool, zh: 线程池}
  wait_processes_time:
    is: time(wait_processes.wall_s)
    label: {en: Process pool, zh: 进程池}
  tiny_threads_time:
    is: time(tiny_threads.wall_s)
    label: {en: Thread pool, zh: 线程池}
  tiny_processes_time:
    is: time(tiny_processes.wall_s)
    label: {en: Process pool, zh: 进程池}
  chunks_time:
    is: time(chunks.wall_s)
    label: {en: In batches, zh: 成批发送}
claims:
  - wait_threads_time < 0.025 && wait_threads_time < wait_processes_time
  - threads.cores_busy < 1.05 && processes_time < 0.45 * threads_time
  - tiny_processes_time > 2 * tiny_threads_time
  - chunks_time < 0.7 * tiny_processes_time
