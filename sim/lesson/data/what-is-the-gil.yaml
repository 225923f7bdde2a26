title: {en: "What is the GIL?", zh: 什么是 GIL？}
look:
  en: The GIL is the global interpreter lock. Only the thread that holds it can run Python code, so A and B take turns.
  zh: GIL 是全局解释器锁。只有持有它的线程才能执行 Python 代码，所以 A 和 B 轮流运行。
question:
  text:
    en: A thread is a part of a program that runs on its own. Here two threads both count, and the computer has two cores. How do they run?
    zh: 线程是程序中可以独立运行的一部分。这里有两个线程都在计数，计算机有两个 CPU 核心。它们会怎样运行？
  choices:
    - text: {en: "At the same time, one on each core", zh: 同时运行，各用一个核心}
      why:
        en: That is what threads do in C or Java. In standard Python a thread also needs the GIL, and there is only one.
        zh: C 或 Java 的线程确实如此。但在标准的 Python 中，线程还需要拿到 GIL，而 GIL 只有一把。
    - text: {en: In short turns, zh: 轮流运行，每次一小段}
      why:
        en: Only the thread that holds the GIL runs. Every few milliseconds it gives the GIL to the other thread.
        zh: 只有持有 GIL 的线程才能运行。每隔几毫秒，它就把 GIL 交给另一个线程。
    - text: {en: "A runs to its end, and then B starts", zh: A 运行完，B 才开始}
      why:
        en: B does not wait that long. After 5 ms it asks for the GIL, and A must give it up.
        zh: B 不用等那么久。等满 5 毫秒，它就会请求 GIL，A 必须让出。
  answer: 1
explanation:
  en: |
    The interpreter is the program that runs your Python code. The usual one, CPython, has one big lock: the global interpreter lock, or GIL. A thread must hold the GIL to run Python code, and only one thread can hold it.

    So threads take turns. When a thread has waited for 5 ms, it asks for the GIL, and the holder gives it up. The change from one thread to another is called a context switch.

    Both threads make progress, so they are concurrent. But they never run Python code at the same moment, so they are not parallel. One thread needs {one_time} here. Two threads, with the same work each, need {two_time}, and use {cores} of the two cores.
  zh: |
    解释器是执行 Python 代码的程序。最常用的解释器是 CPython，它有一把大锁，叫作全局解释器锁（Global Interpreter Lock，GIL）。线程必须持有 GIL 才能执行 Python 代码，而同一时刻只有一个线程能持有它。

    所以线程只能轮流运行。一个线程等满 5 毫秒就会请求 GIL，持有者随即让出。从一个线程换到另一个线程，叫作上下文切换。

    两个线程都在向前推进，所以它们是并发的；但它们从不在同一时刻执行 Python 代码，所以不是并行的。这里一个线程用时 {one_time}；两个线程各做同样多的工作，用时 {two_time}，两个核心平均只用上了 {cores} 个。
experiment:
  python: "3.13"
  cores: 2
  program: |
    from threading import Thread, current_thread

    N = 500000

    def count():
        n = 0
        while n < N:
            n += 1

    current_thread().name = "A"  # the first thread
    Thread(target=count, name="B").start()
    count()
comments:
  the first thread: {zh: 第一个线程}
show: {lanes: [gil, threads]}
variants:
  - id: two
    label: {en: Two threads, zh: 两个线程}
    headline:
      en: A and B take turns with the GIL, and need {two_time}.
      zh: A 和 B 轮流持有 GIL，用时 {two_time}。
  - id: one
    label: {en: One thread, zh: 一个线程}
    replace:
      - {old: "Thread(target=count, name=\"B\").start()\n", new: ""}
      - {old: "Thread, ", new: ""}
    headline:
      en: One thread keeps the GIL all the time, and needs {one_time}.
      zh: 只有一个线程时，它一直持有 GIL，用时 {one_time}。
beats:
  - id: one-thread
    variant: one
    show: {lanes: [threads], figures: [code]}
    caption:
      en: This bar is one thread, A. Time goes from left to right. A runs without a break for {one_time}.
      zh: 这条泳道表示线程 A，时间从左向右。A 不间断地运行了 {one_time}。
  - id: two-threads
    variant: two
    show: {lanes: [threads], figures: [code]}
    caption:
      en: Add a second thread, B. When one runs, the other waits. Together they need {two_time}.
      zh: 再加一个线程 B。一个在运行时，另一个就在等待，总共用时 {two_time}。
  - id: the-lock
    variant: two
    figures: [running]
    caption:
      en: The reason is the global interpreter lock, the GIL. Only the thread that holds it can run Python code.
      zh: 原因就是全局解释器锁，即 GIL。只有持有它的线程才能执行 Python 代码。
  - id: switch
    variant: two
    view: {at: drop-request, thread: B, nth: 2, before: 5500us, after: 2500us}
    show: {lanes: [gil, threads], marks: [drop-request, handoff]}
    caption:
      en: After a wait of 5 ms, B asks for the GIL, and A gives it up. This is a context switch.
      zh: B 等满 5 毫秒后请求 GIL，A 随即让出。这就是一次上下文切换。
  - id: cores
    variant: two
    show: {lanes: [gil, threads, cores]}
    caption:
      en: The computer has two cores, but only one works at a time. The threads are concurrent, not parallel.
      zh: 计算机有两个核心，但同一时刻只有一个在工作。这两个线程是并发的，不是并行的。
    figures: [cores]
try:
  - text:
      en: Give the machine eight cores. Do the threads finish sooner?
      zh: 把核心数改成 8。两个线程会更早结束吗？
    answer:
      en: No. They wait for the GIL, not for a core.
      zh: 不会。它们等的是 GIL，而不是核心。
    with: [cores=8]
    claim: within(it.wall_s / two_time, 0.95, 1.05)
  - text:
      en: Change the Python version to 3.14t, the build with no GIL. What happens to the turns?
      zh: 把 Python 版本改成没有 GIL 的 3.14t。线程还会轮流运行吗？
    answer:
      en: There are no turns. A and B run in parallel, one on each core.
      zh: 不会。A 和 B 各用一个核心，并行运行。
    with: [python=3.14t]
    claim: it.cores_busy > 1.7 && it.handoffs == 0
figures:
  running:
    is: two.cores_busy
    label: {en: Threads that have the lock and run Python at one time, zh: 同一时刻持有这把锁并运行 Python 的线程数}
  one_time: {is: time(one.wall_s), label: {en: Time for one thread, zh: 一个线程的用时}}
  two_time: {is: time(two.wall_s), label: {en: Time for two threads, zh: 两个线程的用时}}
  cores: {is: count(two.cores_busy), label: {en: Cores at work, zh: 繁忙核心数}}
claims:
  - within(two_time / one_time, 1.9, 2.1) && within(cores, 0.98, 1.05)
  - two.handoffs >= 6 && !has(two.findings)
