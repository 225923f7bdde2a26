title: {en: CPU-bound work in threads, zh: 计算密集型任务与多线程}
look:
  en: Two threads share a countdown. When one counts, the other waits, so they save no time.
  zh: 两个线程分担一次递减计数。一个在计数时，另一个就在等待，所以并不能节省时间。
question:
  text:
    en: Two threads each do half of a long countdown, on two cores. How long do they take, compared with one thread that does it all?
    zh: 把一次很长的递减计数平分给两个线程，在两个核心上运行。与一个线程独自完成相比，用时是多少？
  choices:
    - text: {en: Half as long, zh: 大约一半}
      why:
        en: That needs both halves to run at the same time. Counting is Python code, and only the holder of the GIL can run it.
        zh: 这需要两半同时运行。但计数是 Python 代码，只有持有 GIL 的线程才能执行。
    - text: {en: About as long, zh: 差不多}
      why:
        en: The threads take turns, so the two halves add up to the same time as the whole.
        zh: 两个线程轮流运行，两半的时间加起来，和一个线程做完全部一样长。
    - text: {en: Twice as long, zh: 大约两倍}
      why:
        en: On Python 2.7 it could be that slow. On Python 3 a switch comes only every 5 ms, and costs very little.
        zh: 在 Python 2.7 上确实可能这么慢。在 Python 3 上每 5 毫秒才切换一次，开销很小。
  answer: 1
explanation:
  en: |
    A task is CPU-bound when it spends its time computing, not waiting. A CPU-bound task in Python code needs the GIL all the time, so more threads cannot make it faster.

    One thread counts down in {one_time}. Two threads need {two_time}, and eight threads on eight cores need {eight_time}. The parts just run one after another.

    On Python 2.7 it was worse: two threads take {old_ratio} times as long as one, because they fight for the GIL. The free-threaded build, 3.14t, has no GIL. There two threads need {free_share} of one thread's time.

    With a GIL, use processes for CPU-bound work, or a library such as NumPy that computes without the GIL.
  zh: |
    时间主要花在计算而不是等待上的任务，叫作计算密集型（CPU 密集型）任务。用 Python 代码写的计算密集型任务时刻都需要 GIL，所以增加线程不能让它变快。

    一个线程完成递减计数用时 {one_time}，两个线程用时 {two_time}，八个线程在八个核心上用时 {eight_time}。各部分只是依次运行而已。

    在 Python 2.7 上情况更糟：两个线程争抢 GIL，用时是一个线程的 {old_ratio} 倍。自由线程版本 3.14t 没有 GIL，两个线程的用时只有一个线程的 {free_share}。

    有 GIL 时，计算密集型任务应当用多进程，或者用 NumPy 这类在计算时释放 GIL 的库。
program: |
  from threading import Thread

  THREADS = 2
  TOTAL = 1200000

  def countdown():
      n = TOTAL // THREADS  # this thread's share
      while n > 0:
          n -= 1

  for _ in range(THREADS):
      Thread(target=countdown).start()
comments:
  this thread's share: {zh: 本线程分到的部分}
experiment:
  python: "3.13"
  cores: 2
  threads:
    - {name: worker, count: 2, steps: [countdown: 600000]}
show: {lanes: [threads], hide: [MainThread]}
variants:
  - id: two
    label: {en: Two threads, zh: 两个线程}
    headline:
      en: Two threads take turns, and need {two_time}. One thread needs {one_time}.
      zh: 两个线程轮流运行，用时 {two_time}；一个线程用时 {one_time}。
  - id: one
    label: {en: One thread, zh: 一个线程}
    with: [THREADS=1, threads.worker.count=1, "threads.worker.steps=[countdown: 1200000]"]
    headline:
      en: One thread does the whole countdown in {one_time}.
      zh: 一个线程完成全部递减计数，用时 {one_time}。
  - id: eight
    label: {en: "Eight threads, eight cores", zh: 八个线程，八个核心}
    with: [cores=8, THREADS=8, threads.worker.count=8, "threads.worker.steps=[countdown: 150000]"]
    steps_with: ["threads[1]={name: main, steps: [start: worker, join: worker]}"]
    headline:
      en: Eight threads on eight cores still run one at a time, and need {eight_time}.
      zh: 八个线程在八个核心上仍然一次只运行一个，用时 {eight_time}。
  - id: old-two
    label: {en: "2.7, two threads", zh: 2.7，两个线程}
    with: [python=2.7]
    headline:
      en: On Python 2.7 two threads fight for the GIL, and need {old_two_time}. One thread needs {old_one_time}.
      zh: 在 Python 2.7 上，两个线程争抢 GIL，用时 {old_two_time}；一个线程用时 {old_one_time}。
  - id: old-one
    label: {en: "2.7, one thread", zh: 2.7，一个线程}
    like: one
    with: [python=2.7]
    headline:
      en: On Python 2.7 one thread has nobody to fight with, and needs {old_one_time}.
      zh: 在 Python 2.7 上，一个线程不必争抢 GIL，用时 {old_one_time}。
  - id: free-two
    label: {en: "3.14t, two threads", zh: 3.14t，两个线程}
    with: [python=3.14t]
    headline:
      en: With no GIL two threads run in parallel, and need {free_two_time}. One thread needs {free_one_time}.
      zh: 没有 GIL，两个线程并行运行，用时 {free_two_time}；一个线程用时 {free_one_time}。
  - id: free-one
    label: {en: "3.14t, one thread", zh: 3.14t，一个线程}
    like: one
    with: [python=3.14t]
    headline:
      en: With no GIL, one thread does the whole countdown in {free_one_time}.
      zh: 没有 GIL 时，一个线程完成全部递减计数，用时 {free_one_time}。
beats:
  - id: one-thread
    number: 1
    variant: one
    show: {lanes: [threads], hide: [MainThread], figures: [code]}
    caption:
      en: A countdown only computes, so it is CPU-bound. One thread does it all in {one_time}.
      zh: 递减计数只做计算，属于计算密集型任务。一个线程做完全部，用时 {one_time}。
  - id: two-threads
    number: 2
    variant: one
    beside: two
    caption:
      en: "Two threads do half each, but they take turns. They save no time: {one_time} for one, {two_time} for two."
      zh: 两个线程各做一半，却只能轮流运行，并不能节省时间：一个线程用时 {one_time}，两个线程用时 {two_time}。
  - id: eight-threads
    number: 3
    variant: one
    beside: eight
    caption:
      en: "Eight threads on eight cores do not help either: {one_time} for one, {eight_time} for eight."
      zh: 八个线程加八个核心也无济于事：一个线程用时 {one_time}，八个线程用时 {eight_time}。
  - id: python-2
    number: 4
    variant: old-one
    beside: old-two
    caption:
      en: "On Python 2.7 the threads even fight for the GIL: {old_one_time} for one, {old_two_time} for two."
      zh: 在 Python 2.7 上，线程还会争抢 GIL：一个线程用时 {old_one_time}，两个线程反而要 {old_two_time}。
  - id: no-gil
    number: 5
    variant: free-one
    beside: free-two
    caption:
      en: "Only with no GIL do the halves run in parallel: {free_one_time} for one thread, {free_two_time} for two."
      zh: 只有去掉 GIL，两半才能并行：一个线程用时 {free_one_time}，两个线程用时 {free_two_time}。
try:
  - text:
      en: Set `THREADS` to 4, and then to 16. Is any number faster than 1?
      zh: 把 `THREADS` 改成 4，再改成 16。有没有比 1 个线程更快的？
    answer:
      en: No. The work is cut into smaller parts, but the parts still run one at a time.
      zh: 没有。工作被切得更碎，但各部分仍然一次只运行一个。
    with: [THREADS=16]
    claim: it.wall_s >= one_time
  - variant: free-two
    text:
      en: With no GIL, set `THREADS` to 4 and keep two cores. Is that faster than two threads?
      zh: 在没有 GIL 的版本上，把 `THREADS` 改成 4，核心数仍是 2。会比两个线程更快吗？
    answer:
      en: No. Now the limit is the number of cores. Give the machine four cores too, and it is faster.
      zh: 不会。现在的瓶颈是核心数。把核心数也改成 4，才会更快。
    with: [THREADS=4]
    claim: it.wall_s > 0.9 * free_two_time
figures:
  one_time: {is: time(one.wall_s), label: &one {en: One thread, zh: 一个线程}}
  two_time: {is: time(two.wall_s), label: &two {en: Two threads, zh: 两个线程}}
  eight_time: {is: time(eight.wall_s), label: {en: Eight threads, zh: 八个线程}}
  old_one_time: {is: time(old_one.wall_s), label: *one}
  old_two_time: {is: time(old_two.wall_s), label: *two}
  free_one_time: {is: time(free_one.wall_s), label: *one}
  free_two_time: {is: time(free_two.wall_s), label: *two}
  old_ratio: old_two_time / old_one_time
  free_share: percent(free_two_time / free_one_time)
claims:
  - within(two_time / one_time, 0.9, 1.1) && within(eight_time / one_time, 0.9, 1.1)
  - within(old_ratio, 1.5, 3)
  - free_share <= 0.6
  - "!has(two.findings)"
