title: {en: Subinterpreters, zh: 子解释器}
look:
  en: Four interpreters in one process each have their own GIL, so they fill four cores.
  zh: 同一进程里的四个解释器各有自己的 GIL，因此能占满四个核心。
question:
  text:
    en: Can one process run Python code on four cores at once, in a build that has the GIL?
    zh: 在有 GIL 的 Python 里，一个进程能同时在四个核心上执行 Python 代码吗？
  choices:
    - text: {en: "No, a process has only one GIL", zh: 不能，一个进程只有一把 GIL}
      why:
        en: That was true up to 3.11. From 3.12, each interpreter in a process can have its own.
        zh: 3.11 及以前确实如此。从 3.12 起，进程里的每个解释器都可以有自己的 GIL。
    - text: {en: "Yes, with four ordinary threads", zh: 能，用四个普通线程}
      why:
        en: Ordinary threads belong to one interpreter, so they share its GIL and take turns.
        zh: 普通线程属于同一个解释器，共用它的 GIL，只能轮流运行。
    - text: {en: "Yes, with four interpreters", zh: 能，用四个解释器}
      why:
        en: The GIL belongs to an interpreter, and one process can hold several interpreters.
        zh: GIL 属于解释器，而一个进程可以包含多个解释器。
  answer: 2
explanation:
  en: |
    The GIL is global only to one interpreter. From 3.12 a process can hold several interpreters with a GIL each, and from 3.14 the standard library can start them.

    Four CPU-bound tasks take {threads_time} in a pool of threads, and {interpreters_time} in a pool of interpreters. Processes take {processes_time}, because 3.14 first starts a server to fork them from. Forked directly, they take {forked_time}: a fork copies an interpreter that is ready, while a new one has to set itself up.

    Like processes, interpreters share no ordinary objects, so data must be copied between them. Every C extension that you use must support them, too.
  zh: |
    GIL 的“全局”只是就一个解释器而言。从 3.12 起，一个进程可以包含多个各有 GIL 的解释器；从 3.14 起，标准库可以直接启动它们。

    四个计算密集型任务，用线程池要 {threads_time}，用解释器池要 {interpreters_time}。用进程池要 {processes_time}，因为 3.14 会先启动一个服务进程，再由它 fork 出工作进程。直接 fork 则只要 {forked_time}：fork 复制的是现成的解释器，而新的解释器要从头初始化。

    和进程一样，解释器之间不共享普通对象，数据必须复制过去。用到的每个 C 扩展也都必须支持子解释器。
experiment:
  python: "3.14"
  cores: 4
  threads:
    - {name: main, steps: [start: task, join: task]}
    - {name: task, count: 4, interpreter: true, steps: [python: 150ms]}
program: |
  from concurrent.futures import InterpreterPoolExecutor

  WORKERS = 4
  COUNT = 1_000_000

  def countdown(n):
      while n > 0:
          n -= 1

  if __name__ == "__main__":
      with InterpreterPoolExecutor(WORKERS) as pool:
          for _ in range(4):
              pool.submit(countdown, COUNT)
show: {lanes: [threads], hide: [MainThread, ExecutorManager]}
variants:
  - id: interpreters
    label: {en: Subinterpreters, zh: 子解释器}
    headline:
      en: Four interpreters have a GIL each, and finish in {interpreters_time}.
      zh: 四个解释器各有一把 GIL，用时 {interpreters_time}。
  - id: threads
    label: {en: Threads, zh: 线程}
    headline:
      en: Four threads share one GIL, and finish in {threads_time}.
      zh: 四个线程共用一把 GIL，用时 {threads_time}。
    replace: [{old: InterpreterPool, new: ThreadPool}]
    with: [threads.task.interpreter=, "threads.task.steps=[python: 35ms]"]
  - id: processes
    label: {en: Processes, zh: 进程}
    headline:
      en: The processes first wait for a fork server, and finish in {processes_time}.
      zh: 进程要先等 fork 服务进程启动，用时 {processes_time}。
    like: threads
    replace: [{old: ThreadPool, new: ProcessPool}]
    with: [threads.task.process=true]
  - id: forked
    label: {en: Forked processes, zh: 直接 fork 的进程}
    headline:
      en: Forked processes start almost at once, and finish in {forked_time}.
      zh: 直接 fork 的进程几乎立即启动，用时 {forked_time}。
    like: processes
    replace:
      - {old: "from concurrent", new: "import multiprocessing\nfrom concurrent"}
      - {old: "    with Process", new: "    multiprocessing.set_start_method(\"fork\")\n    with Process"}
    steps_with: [start_method=fork]
beats:
  - id: threads
    number: 1
    variant: threads
    show: {lanes: [gil, threads], hide: [MainThread]}
    caption:
      en: Four threads in one interpreter share its GIL. They take turns, and need {threads_time}.
      zh: 同一解释器里的四个线程共用一把 GIL，轮流运行，用时 {threads_time}。
  - id: interpreters
    number: 2
    variant: threads
    beside: interpreters
    caption:
      en: Give each thread its own interpreter, and it has its own GIL. Still in one process, they need {interpreters_time} in place of {threads_time}.
      zh: 每个线程各用一个解释器，就各有一把 GIL。仍在同一个进程里，用时却从 {threads_time} 降到 {interpreters_time}。
  - id: processes
    number: 3
    variant: processes
    caption:
      en: Processes also have a GIL each, but 3.14 first starts a fork server for them. They need {processes_time}, against {interpreters_time}.
      zh: 进程也各有一把 GIL，但 3.14 要先为它们启动 fork 服务进程，用时 {processes_time}，而子解释器是 {interpreters_time}。
  - id: forked
    variant: processes
    beside: forked
    show: {lanes: [cores]}
    caption:
      en: A direct fork copies an interpreter that is ready, so it starts at once. The time falls from {processes_time} to {forked_time}.
      zh: 直接 fork 复制的是现成的解释器，所以马上就能启动，用时从 {processes_time} 降到 {forked_time}。
try:
  - text:
      en: Set `COUNT` to 10000, with interpreters and then with threads. Which is faster now?
      zh: 把 `COUNT` 改成 10000，分别用子解释器和线程运行。现在哪个更快？
    answer:
      en: The threads. To start an interpreter takes much longer than such a short task.
      zh: 线程更快。启动一个解释器比执行这么短的任务费时得多。
    variant: interpreters
    with: [COUNT=10000]
    claim: it.wall_s > 5 * threads_time / 100
  - text:
      en: Give the interpreters one core. Are they still faster than threads?
      zh: 只给子解释器一个核心。它们还比线程快吗？
    answer:
      en: No. A GIL each lets them use several cores, but it cannot add any.
      zh: 不会。各有一把 GIL 只是让它们能够利用多个核心，并不能变出核心来。
    variant: interpreters
    with: [cores=1]
    claim: it.wall_s > threads_time
figures:
  interpreters_time:
    is: time(interpreters.wall_s)
    label: {en: Subinterpreters, zh: 子解释器}
  threads_time:
    is: time(threads.wall_s)
    label: {en: Threads, zh: 线程}
  processes_time:
    is: time(processes.wall_s)
    label: {en: Processes, zh: 进程}
  forked_time:
    is: time(forked.wall_s)
    label: {en: Forked processes, zh: 直接 fork 的进程}
claims:
  - interpreters_time < 0.5 * threads_time && threads.cores_busy < 1.05
  - forked_time < interpreters_time && interpreters_time < processes_time
  - processes_time > forked_time + 0.05
