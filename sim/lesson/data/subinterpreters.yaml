title: {en: A GIL each, zh: 各有一把 GIL}
look:
  en: Four interpreters in one process each have their own GIL, so they fill four cores.
  zh: 同一进程里的四个解释器各有自己的 GIL，因此能跑满四个核心。
question:
  text:
    en: Can one process run Python bytecode on four cores at once, without giving up the GIL?
    zh: 不去掉 GIL，一个进程能同时在四个核心上执行 Python 字节码吗？
  choices:
    - {en: "No, there is one GIL for each process", zh: 不能，每个进程只有一把 GIL}
    - {en: "Yes, with several interpreters", zh: 能，用多个解释器}
  answer: 1
python: |
  from concurrent.futures import (
      InterpreterPoolExecutor)    # 3.14

  with InterpreterPoolExecutor(4) as pool:
      for _ in range(4):
          pool.submit(compute)
explanation:
  en: |
    The GIL belongs to an interpreter. Since 3.12 a process can hold several interpreters with a GIL each, and since 3.14 the standard library can start them.

    Four tasks take {threads_time} as plain threads, and {interpreters_time} with an interpreter each. Processes take {processes_time}, because 3.14 first starts a server to fork them from. Forked directly, they take {forked_time}: a fork copies an interpreter that is ready, while a new one has to set itself up.

    Like processes, interpreters share no ordinary objects, so data must be copied between them. Every C extension in use must support them, too.
  zh: |
    GIL 属于解释器。从 3.12 起，一个进程可以容纳多个各有 GIL 的解释器；从 3.14 起，标准库可以直接启动它们。

    四个任务用普通线程要 {threads_time}，各用一个解释器要 {interpreters_time}。用进程要 {processes_time}，因为 3.14 会先启动一个服务进程，再从它 fork。直接 fork 则要 {forked_time}：fork 复制的是现成的解释器，而新的解释器得从头初始化。

    和进程一样，解释器之间不共享普通对象，数据必须复制过去。用到的每个 C 扩展也都必须支持子解释器。
experiment:
  python: "3.14"
  cores: 4
  threads:
    - {name: main, steps: [start: task, join: task]}
    - {name: task, count: 4, interpreter: true, steps: [python: 150ms]}
variants:
  - id: interpreters
    label: {en: Subinterpreters, zh: 子解释器}
  - id: threads
    label: {en: Threads, zh: 线程}
    with: [threads.task.interpreter=]
  - id: processes
    label: {en: Processes, zh: 进程}
    like: threads
    with: [threads.task.process=true]
  - id: forked
    label: {en: Forked processes, zh: fork 出的进程}
    like: processes
    with: [start_method=fork]
beats:
  - variant: threads
    caption:
      en: Four threads in one interpreter share its GIL, and take {threads_time}.
      zh: 同一解释器里的四个线程共用一把 GIL，用时 {threads_time}。
  - variant: interpreters
    caption:
      en: With an interpreter each, still in one process, they take {interpreters_time}.
      zh: 各用一个解释器，仍在同一进程里，用时 {interpreters_time}。
  - variant: processes
    caption:
      en: Processes first wait for a fork server to start, and take {processes_time}.
      zh: 进程要先等 fork 服务进程启动，用时 {processes_time}。
  - variant: forked
    caption:
      en: Forked directly, they start soonest, and take {forked_time}.
      zh: 直接 fork 出的进程启动得最快，用时 {forked_time}。
figures:
  interpreters_time: time(interpreters.wall_s)
  threads_time: time(threads.wall_s)
  processes_time: time(processes.wall_s)
  forked_time: time(forked.wall_s)
claims:
  - interpreters_time < 0.45 * threads_time
  - forked_time < interpreters_time
  - processes_time > forked_time + 0.05
