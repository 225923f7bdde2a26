title: {en: The endless loop, zh: 死循环}
look:
  en: Two threads loop on two cores, but the machine is only half busy.
  zh: 两个线程在两个核心上跑死循环，CPU 使用率却只有一半。
question:
  text:
    en: One endless loop keeps a two-core computer 50% busy. How busy is the computer when two threads run that loop?
    zh: 一个死循环能让双核计算机的 CPU 使用率达到 50%。两个线程都跑这个死循环，使用率是多少？
  choices:
    - text: {en: About 50%, zh: 约 50%}
      why:
        en: Only the thread that holds the GIL runs, so the two threads together fill one core.
        zh: 只有持有 GIL 的线程在运行，两个线程合起来也只能占满一个核心。
    - text: {en: About 75%, zh: 约 75%}
      why:
        en: That would need the waiting thread to use some CPU time. It sleeps until its turn, and uses almost none.
        zh: 这需要等待的线程也消耗 CPU。其实它一直休眠到轮到自己，几乎不占 CPU。
    - text: {en: About 100%, zh: 约 100%}
      why:
        en: That would need both threads to run at the same moment. Two processes can do that, but two threads share one GIL.
        zh: 这需要两个线程同时运行。两个进程可以做到，但两个线程共用一把 GIL。
  answer: 0
explanation:
  en: |
    A Python thread is a real thread of the operating system, which can give each thread its own core. But a thread also needs the GIL, and a thread that waits for the GIL sleeps.

    So one loop keeps the machine {one_load} busy, and two threads keep it {two_load} busy. A system monitor may show both cores half busy. That looks like parallel work, but the cores only take turns.

    A process is a separate running program, with its own interpreter and its own GIL. Two processes keep the machine {process_load} busy.
  zh: |
    Python 的线程是真正的操作系统线程，操作系统可以给每个线程分配一个核心。但线程还需要 GIL，等待 GIL 的线程处于休眠状态。

    所以一个死循环的 CPU 使用率是 {one_load}，两个线程的使用率是 {two_load}。任务管理器可能显示两个核心各忙一半，看起来像并行，其实只是轮流工作。

    进程是独立运行的程序，有自己的解释器和自己的 GIL。两个进程的使用率能达到 {process_load}。
program: |
  from threading import Thread

  WORKERS = 2

  def spin():
      n = 0
      while True:  # never ends
          n += 1

  if __name__ == "__main__":
      for _ in range(WORKERS):
          Thread(target=spin).start()
comments:
  never ends: {zh: 永不结束}
experiment:
  python: "3.13"
  cores: 2
  duration: 60ms
  threads:
    - {name: spin, count: 2, steps: [python: forever]}
show: {lanes: [threads, cores], hide: [MainThread], figures: [meter]}
variants:
  - id: two
    label: {en: Two threads, zh: 两个线程}
    headline:
      en: Two threads take turns, so the machine is only {two_load} busy.
      zh: 两个线程轮流运行，CPU 使用率只有 {two_load}。
  - id: one
    label: {en: One thread, zh: 一个线程}
    with: [threads.spin.count=1, WORKERS=1]
    headline:
      en: One thread fills one of the two cores, so the machine is {one_load} busy.
      zh: 一个线程占满两个核心中的一个，CPU 使用率是 {one_load}。
  - id: processes
    label: {en: Two processes, zh: 两个进程}
    with: [threads.spin.process=true]
    replace: [{old: threading, new: multiprocessing}, {old: Thread, new: Process}]
    headline:
      en: Each process has its own GIL, so the machine is {process_load} busy.
      zh: 每个进程都有自己的 GIL，CPU 使用率达到 {process_load}。
beats:
  - id: one-thread
    number: 1
    variant: one
    caption:
      en: One endless loop fills one of the two cores. The machine is {one_load} busy.
      zh: 一个死循环占满两个核心中的一个，CPU 使用率是 {one_load}。
  - id: two-threads
    number: 2
    variant: one
    beside: two
    show: {lanes: [threads], hide: [MainThread], figures: [meter]}
    figures: [one_load]
    caption:
      en: A second thread adds nothing. The two take turns with the GIL, and the machine is {two_load} busy.
      zh: 再加一个线程也没有用。两个线程轮流持有 GIL，使用率是 {two_load}。
  - id: two-processes
    number: 3
    variant: processes
    caption:
      en: Two processes have one GIL each, so both run at once. The machine is {process_load} busy.
      zh: 两个进程各有一把 GIL，可以同时运行，使用率达到 {process_load}。
try:
  - text:
      en: Set `WORKERS` to 4, and give the machine four cores. How busy is it now?
      zh: 把 `WORKERS` 改成 4，核心数也改成 4。现在使用率是多少？
    answer:
      en: About 25%. However many threads there are, together they fill one core.
      zh: 约 25%。不管有多少个线程，合起来都只能占满一个核心。
    with: [WORKERS=4, cores=4]
    claim: within(it.cores_busy / 4, 0.24, 0.27)
  - text:
      en: Keep two threads, and change the Python version to 3.14t, which has no GIL.
      zh: 仍用两个线程，把 Python 版本改成没有 GIL 的 3.14t。
    answer:
      en: The machine is almost 100% busy. With no GIL, threads run in parallel, as processes do.
      zh: 使用率接近 100%。没有 GIL，线程也能像进程一样并行。
    with: [python=3.14t]
    claim: it.cores_busy > 1.85
figures:
  one_load: {is: percent(one.cores_busy / 2), label: {en: CPU use with one thread, zh: 一个线程的 CPU 使用率}}
  two_load: {is: percent(two.cores_busy / 2), label: {en: CPU use with two threads, zh: 两个线程的 CPU 使用率}}
  process_load: {is: percent(processes.cores_busy / 2), label: {en: CPU use with two processes, zh: 两个进程的 CPU 使用率}}
claims:
  - within(one_load, 0.48, 0.52) && within(two_load, 0.48, 0.52)
  - process_load > 0.95
  - min(two.cores.python_s) > 0.3 * two.wall_s
  - "!has(two.findings)"
