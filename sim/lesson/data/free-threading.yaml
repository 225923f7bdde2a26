title: {en: Free threading, zh: 自由线程}
look:
  en: There is no GIL, so four threads run Python on four cores at once.
  zh: 没有 GIL，四个线程在四个核心上并行运行 Python。
question:
  variant: shared
  text:
    en: With no GIL, four threads on four cores do nothing but read one shared object. How fast are they, compared with one thread that does all the reads?
    zh: 没有 GIL，四个线程在四个核心上不停地读取同一个共享对象。与一个线程完成全部读取相比，速度如何？
  choices:
    - text: {en: Four times as fast, zh: 速度是四倍}
      why:
        en: That is so if each thread uses its own objects. But reading a shared object also writes to it, because its reference count changes.
        zh: 各用各的对象时确实如此。但读取共享对象其实也在写它，因为它的引用计数会改变。
    - text: {en: "No faster, or even slower", zh: 不会更快，甚至更慢}
      why:
        en: Every read changes the object's reference count, and only one core at a time can change it.
        zh: 每次读取都要修改对象的引用计数，而同一时刻只有一个核心能修改它。
    - text: {en: About twice as fast, zh: 速度约为两倍}
      why:
        en: Some gain would remain if the threads also did work of their own. Here every step needs the same count, so nothing runs in parallel.
        zh: 如果线程还有各自独立的工作，确实能快一些。但这里每一步都要修改同一个计数，没有可以并行的部分。
  answer: 1
explanation:
  en: |
    From 3.13, CPython has a free-threaded build, such as `python3.14t`. In place of the GIL it has atomic reference counts for shared objects, and a small lock in each container. CPU-bound threads that use their own data then run in parallel. Four are {speedup} times as fast as one. Compare them on the same version, because this loop alone is also faster on 3.14t than on 3.13.

    Sharing can undo that. Each use of an ordinary shared object changes its reference count, and only one core at a time can write to that memory. The count moves from one core's cache to another's. Four threads that do nothing else take {shared_ratio} times as long as one.

    Jython has never had a GIL. It leaves memory to Java's garbage collector and keeps no counts, so reading a shared object costs nothing extra. Its times here are only a sketch, and were not measured.
  zh: |
    从 3.13 起，CPython 提供了自由线程版本，例如 `python3.14t`。它用更细粒度的机制取代 GIL：共享对象使用原子引用计数，每个容器自带一把锁。只使用各自数据的计算密集型线程因此可以真正并行，四个线程的速度是单线程的 {speedup} 倍。比较时要用同一个版本，因为即使是单线程，这个循环在 3.14t 上也比在 3.13 上快。

    共享数据却可能抵消这个好处。每次使用普通的共享对象都要修改它的引用计数，而同一时刻只有一个核心能写这块内存，计数只好在各个核心的高速缓存之间来回传递。四个只做这件事的线程，用时是单线程的 {shared_ratio} 倍。

    Jython 从来就没有 GIL。它把内存交给 Java 的垃圾回收器管理，不做引用计数，所以读取共享对象没有额外开销。这里 Jython 的用时只是示意，未经实测。
experiment:
  python: 3.14t
  cores: 4
  threads:
    - {name: worker, count: 4, steps: [countdown: 500000]}
program: |
  import threading

  THREADS = 4
  TOTAL = 2_000_000

  def work():
      n = TOTAL // THREADS  # each thread has its own n
      while n > 0:
          n -= 1

  for i in range(THREADS):
      threading.Thread(target=work,
                       name=f"worker-{i + 1}").start()
comments:
  each thread has its own n: {zh: 每个线程都有自己的 n}
  its reference count goes up: {zh: 引用计数加一}
  and down again: {zh: 引用计数减一}
show: {lanes: [threads], hide: [MainThread], figures: [meter]}
variants:
  - id: free
    label: {en: "3.14t, four threads", zh: 3.14t，四个线程}
    headline:
      en: Four threads run in parallel, {speedup} times as fast as one.
      zh: 四个线程并行运行，速度是单线程的 {speedup} 倍。
  - id: alone
    label: {en: "3.14t, one thread", zh: 3.14t，单线程}
    headline:
      en: One thread does all the work in {alone_time}.
      zh: 一个线程完成全部工作，用时 {alone_time}。
    with: [THREADS=1, threads.worker.count=1, "threads.worker.steps=[countdown: 2000000]"]
  - id: gil
    label: {en: "3.13, four threads", zh: 3.13，四个线程}
    headline:
      en: Under the GIL, four threads take turns, and need {gil_time}.
      zh: 有 GIL 时，四个线程轮流运行，用时 {gil_time}。
    with: [python=3.13]
  - id: shared
    label: {en: Four threads share an object, zh: 四个线程共享一个对象}
    headline:
      en: All four cores are busy, but the threads take {shared_ratio} times as long as one.
      zh: 四个核心都很忙，用时却是单线程的 {shared_ratio} 倍。
    listing: |
      import threading

      box = [object()]

      def work():
          for _ in range(5000):
              item = box[0]  # its reference count goes up
              del item  # and down again

      for _ in range(4):
          threading.Thread(target=work).start()
    lines:
      threads[0].steps[0]: "for _ in range(5000)"
      threads[0].steps[0].steps[0]: "item = box"
    with: ["threads.worker.steps=[{repeat: 5000, steps: [reference: shared]}]"]
  - id: shared-alone
    label: {en: One thread uses it alone, zh: 单线程独用这个对象}
    headline:
      en: One thread does all the reads in {shared_alone_time}.
      zh: 一个线程完成全部读取，用时 {shared_alone_time}。
    like: shared
    replace: [{old: "range(5000)", new: "range(20_000)"}, {old: "range(4)", new: "range(1)"}]
    lines:
      threads[0].steps[0]: "for _ in range(20_000)"
      threads[0].steps[0].steps[0]: "item = box"
    with: [threads.worker.count=1, "threads.worker.steps[0].repeat=20000"]
  - id: jython
    label: {en: "Jython, with no reference counts", zh: Jython，不做引用计数}
    headline:
      en: Jython keeps no reference counts, so its four threads take only {jython_time}.
      zh: Jython 不做引用计数，四个线程只用了 {jython_time}。
    like: shared
    replace: [{old: "  # its reference count goes up", new: ""}, {old: "  # and down again", new: ""}]
    with: [python=jython]
beats:
  - id: gil
    number: 1
    variant: gil
    show: {lanes: [gil, threads], hide: [MainThread], figures: [meter]}
    caption:
      en: Under the GIL, four CPU-bound threads take turns. They use one core of the four, and need {gil_time}.
      zh: 有 GIL 时，四个计算密集型线程轮流运行，四个核心只用上一个，用时 {gil_time}。
  - id: no-gil
    number: 2
    variant: alone
    beside: free
    show: {lanes: [threads], hide: [MainThread]}
    caption:
      en: 3.14t has no GIL, so the four threads run in parallel. One thread needs {alone_time} for the work, and four need {free_time}.
      zh: 3.14t 没有 GIL，四个线程可以并行运行。同样的工作，单线程用时 {alone_time}，四个线程只要 {free_time}。
  - id: shared
    number: 3
    variant: shared-alone
    beside: shared
    show: {lanes: [threads]}
    caption:
      en: But let them all read one object, and they fight over its reference count. One thread needs {shared_alone_time}, and four need {shared_time}.
      zh: 但如果它们都读取同一个对象，就会争抢它的引用计数。单线程用时 {shared_alone_time}，四个线程反而要 {shared_time}。
  - id: jython
    number: 4
    variant: shared
    beside: jython
    show: {lanes: [threads]}
    caption:
      en: The counts are the cause. Jython keeps none, so in this sketch its four threads need {jython_time} in place of {shared_time}.
      zh: 原因就在引用计数。Jython 不做引用计数，在这个示意模型里，四个线程的用时从 {shared_time} 降到 {jython_time}。
try:
  - text:
      en: On 3.14t, set `THREADS` to 8. Is it twice as fast as with 4?
      zh: 在 3.14t 上把 `THREADS` 改成 8。速度会是 4 个线程时的两倍吗？
    answer:
      en: No. There are still four cores, so the threads now wait for a core in place of the GIL.
      zh: 不会。核心仍然只有四个，线程不再等 GIL，却要等核心。
    variant: free
    with: [THREADS=8]
    claim: it.wall_s > 0.9 * free_time
  - text:
      en: Run the four threads that share an object on one core. Is that slower than on four?
      zh: 让共享对象的四个线程只用一个核心。会比四个核心更慢吗？
    answer:
      en: It is faster. The reference count now stays in one core's cache.
      zh: 反而更快，因为引用计数一直留在同一个核心的高速缓存里。
    variant: shared
    with: [cores=1]
    claim: it.wall_s < shared_time
figures:
  speedup:
    is: alone.wall_s / free.wall_s
    label: {en: "Speed, against one thread", zh: 相对单线程的速度}
  shared_ratio:
    is: shared.wall_s / shared_alone.wall_s
    label: {en: "Time, against one thread", zh: 相对单线程的用时}
  alone_time:
    is: time(alone.wall_s)
    label: {en: One thread, zh: 单线程}
  gil_time:
    is: time(gil.wall_s)
    label: {en: With the GIL, zh: 有 GIL}
  free_time:
    is: time(free.wall_s)
    label: {en: Four threads, zh: 四个线程}
  shared_time:
    is: time(shared.wall_s)
    label: {en: Four threads on 3.14t, zh: 3.14t，四个线程}
  shared_alone_time:
    is: time(shared_alone.wall_s)
    label: {en: One thread on 3.14t, zh: 3.14t，单线程}
  jython_time:
    is: time(jython.wall_s)
    label: {en: Four threads on Jython, zh: Jython，四个线程}
claims:
  - speedup > 3.3 && !has(free.findings) && free_time < gil_time / 3
  - gil.cores_busy < 1.05 && alone_time < gil_time
  - shared_ratio > 1 && shared.cores_busy > 3.5
  - jython.cores_busy > 3.5 && jython_time < shared_time / 3
