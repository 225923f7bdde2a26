title: {en: CPU-bound work in processes, zh: 计算密集型任务与多进程}
look:
  en: Each of the four processes has its own GIL, so all four run at the same time.
  zh: 四个进程各有自己的 GIL，所以可以同时运行。
question:
  text:
    en: Four CPU-bound tasks can run in four threads or in four processes. Which is faster?
    zh: 四个计算密集型任务，可以用四个线程运行，也可以用四个进程运行。哪种更快？
  choices:
    - text: {en: "Processes, always", zh: 总是多进程更快}
      why:
        en: Processes gain only by running on several cores. On one core they take turns too, and they are slower to start.
        zh: 多进程的优势在于能用上多个核心。只有一个核心时，进程也得轮流运行，而且启动更慢。
    - text: {en: "Processes on four cores, but threads on one core", zh: 四核时多进程更快，单核时多线程更快}
      why:
        en: Each process has its own GIL, so processes can use every core. With one core, only their slow start is left.
        zh: 每个进程都有自己的 GIL，可以用上所有核心。只有一个核心时，就只剩下启动慢这个缺点了。
    - text: {en: "Threads, always", zh: 总是多线程更快}
      why:
        en: Threads start faster, but they share one GIL. On four cores they leave three with nothing to do.
        zh: 线程启动更快，但共用一把 GIL。有四个核心时，其中三个都闲着。
  answer: 1
explanation:
  en: |
    Each process has its own interpreter and its own GIL, so processes run in parallel. On four cores they finish in {processes_time}. Threads take turns, and need {threads_time}.

    A process has two costs. First, it is slower to start. On one core it gains nothing in return: processes take {processes_one_time}, and threads {threads_one_time}. Second, it has its own memory. A change to a variable stays in that process, so data must be copied in and out, for example through a `Queue`.

    On Windows and macOS, and on Linux since Python 3.14, your file is imported again for new processes. So start them under `if __name__ == "__main__":`, or that import would try to start more.

    Use processes for long CPU-bound tasks, and threads for I/O-bound tasks.
  zh: |
    每个进程都有自己的解释器和自己的 GIL，所以多个进程可以并行。在四个核心上，多进程用时 {processes_time}；多线程只能轮流运行，用时 {threads_time}。

    进程有两项代价。第一，启动较慢。只有一个核心时，这项代价换不来任何好处：多进程用时 {processes_one_time}，多线程用时 {threads_one_time}。第二，进程的内存相互独立。对变量的修改只在本进程中有效，数据必须复制过去再复制回来，例如通过 `Queue`。

    在 Windows 和 macOS 上，以及 Python 3.14 起的 Linux 上，创建新进程时会重新导入你的文件。所以启动进程的代码要写在 `if __name__ == "__main__":` 之下，否则导入时又会试图启动新的进程。

    耗时长的计算密集型任务用多进程，I/O 密集型任务用多线程。
program: |
  from multiprocessing import Process

  TASKS = 4
  N = 600000

  def compute():
      n = N
      while n > 0:
          n -= 1

  if __name__ == "__main__":
      for _ in range(TASKS):
          Process(target=compute).start()
comments:
  changes only its own copy: {zh: 只修改自己的副本}
experiment:
  python: "3.13"
  cores: 4
  threads:
    - {name: main, steps: [start: task, join: task]}
    - {name: task, count: 4, process: true, steps: [python: 30ms]}
show: {lanes: [gil, threads], hide: [MainThread]}
variants:
  - id: processes
    label: {en: "Processes, four cores", zh: 多进程，四个核心}
    headline:
      en: Four processes run in parallel on four cores, and need {processes_time}.
      zh: 四个进程在四个核心上并行运行，用时 {processes_time}。
  - id: threads
    label: {en: "Threads, four cores", zh: 多线程，四个核心}
    with: [threads.task.process=]
    replace: [{old: multiprocessing, new: threading}, {old: Process, new: Thread}]
    headline:
      en: Four threads share one GIL, and need {threads_time} on four cores.
      zh: 四个线程共用一把 GIL，在四个核心上用时 {threads_time}。
  - id: processes-one
    label: {en: "Processes, one core", zh: 多进程，一个核心}
    with: [cores=1]
    headline:
      en: On one core the processes take turns too, and need {processes_one_time}.
      zh: 只有一个核心时，进程也得轮流运行，用时 {processes_one_time}。
  - id: threads-one
    label: {en: "Threads, one core", zh: 多线程，一个核心}
    like: threads
    with: [cores=1]
    headline:
      en: On one core the threads need {threads_one_time}, a little less than processes do.
      zh: 只有一个核心时，多线程用时 {threads_one_time}，比多进程略少。
  - id: memory
    label: {en: Separate memory, zh: 内存相互独立}
    no_steps: true
    program: |
      from multiprocessing import Process

      count = 0

      def add():
          global count
          count += 1  # changes only its own copy
          print("child: count =", count)

      if __name__ == "__main__":
          child = Process(target=add, name="child")
          child.start()
          child.join()
          print("parent: count =", count)
    show: {lanes: [threads], figures: [output]}
    headline:
      en: The child's `count` becomes {in_child}, but the parent's stays at {in_parent}.
      zh: 子进程的 `count` 变成了 {in_child}，父进程的仍是 {in_parent}。
beats:
  - id: threads
    number: 1
    variant: threads
    show: {lanes: [gil, threads], hide: [MainThread], figures: [meter]}
    caption:
      en: Four CPU-bound threads share one GIL. They take turns, and need {threads_time} on four cores.
      zh: 四个计算密集型线程共用一把 GIL，只能轮流运行，在四个核心上用时 {threads_time}。
  - id: own-gil
    variant: processes
    show: {lanes: [gil, threads], hide: [MainThread], figures: [meter]}
    caption:
      en: Each process has its own interpreter and its own GIL. All four run in parallel.
      zh: 每个进程都有自己的解释器和自己的 GIL，四个进程可以并行运行。
  - id: processes
    number: 2
    variant: threads
    beside: processes
    show: {lanes: [threads], hide: [MainThread]}
    caption:
      en: The same work takes threads {threads_time}, and processes only {processes_time}.
      zh: 同样的工作，多线程用时 {threads_time}，多进程只要 {processes_time}。
  - id: one-core
    number: 3
    variant: threads-one
    beside: processes-one
    show: {lanes: [cores]}
    caption:
      en: "On one core processes gain nothing, and their start costs time: {threads_one_time} for threads, {processes_one_time} for processes."
      zh: 只有一个核心时，多进程没有优势，启动还要多花时间：多线程用时 {threads_one_time}，多进程用时 {processes_one_time}。
  - id: memory
    variant: memory
    show: {lanes: [none], figures: [code, output]}
    caption:
      en: Processes do not share variables. The child's `count` becomes {in_child}, but the parent's stays at {in_parent}.
      zh: 进程之间不共享变量。子进程的 `count` 变成了 {in_child}，父进程的仍是 {in_parent}。
try:
  - text:
      en: Set `N` to 1000, so that each task is tiny. Where does the time go now?
      zh: 把 `N` 改成 1000，让每个任务都很小。现在时间花在了哪里？
    answer:
      en: Almost all of it goes on starting the processes. For tiny tasks, processes are slower than a plain loop.
      zh: 几乎全花在启动进程上。任务很小时，多进程比普通的循环还慢。
    with: [N=1000]
    claim: it.wall_s > 10 * threads_time * 1000 / 600000
  - text:
      en: Set `TASKS` to 8, and keep four cores. How does the time change?
      zh: 把 `TASKS` 改成 8，核心数仍是 4。用时怎样变化？
    answer:
      en: It about doubles. Only as many processes can run at once as there are cores.
      zh: 大约翻倍。能同时运行的进程数，不会超过核心数。
    with: [TASKS=8]
    claim: within(it.wall_s / processes_time, 1.6, 2.3)
figures:
  processes_time: {is: time(processes.wall_s), label: &processes {en: Processes, zh: 多进程}}
  threads_time: {is: time(threads.wall_s), label: &threads {en: Threads, zh: 多线程}}
  processes_one_time: {is: time(processes_one.wall_s), label: *processes}
  threads_one_time: {is: time(threads_one.wall_s), label: *threads}
  in_child: {is: count(first(memory.printed)), label: {en: In the child, zh: 子进程中}}
  in_parent: {is: count(last(memory.printed)), label: {en: In the parent, zh: 父进程中}}
claims:
  - processes_time < 0.4 * threads_time
  - threads_one_time < 0.97 * processes_one_time
  - in_child == 1 && in_parent == 0
