title: {en: Free threading, zh: 自由线程}
look:
  en: There is no GIL, so four threads run Python on four cores at once.
  zh: 没有 GIL，四个线程同时在四个核心上运行 Python。
question:
  text:
    en: With no GIL, four threads on four cores keep using one shared object. How much faster are they than one thread?
    zh: 没有 GIL，四个线程在四个核心上不停地使用同一个共享对象。它们比单线程快多少？
  choices:
    - {en: Four times, zh: 快到四倍}
    - {en: About twice, zh: 快到两倍左右}
    - {en: "No faster, or even slower", zh: 不会更快，甚至更慢}
  answer: 2
python: |
  # python3.14t
  def work():
      countdown(500_000)
      # or: for _ in range(5000): local = shared

  for _ in range(4):
      Thread(target=work).start()
explanation:
  en: |
    The free-threaded build replaces the GIL with finer means: atomic reference counts for shared objects, and a small lock in each container. Threads that keep to their own data then scale. Four are {speedup} times as fast as one, where under the GIL they take turns.

    Sharing ends that. Each use of an ordinary shared object changes its reference count, and that word of memory can be in only one core's cache at a time. Four threads that do nothing else take {shared_ratio} times as long as one.

    Jython has never had a GIL. It leaves memory to Java's collector and keeps no counts, so merely reading a shared object costs it nothing extra. Its profile here is a sketch, with no fitted costs.
  zh: |
    自由线程版本用更精细的手段取代了 GIL：共享对象使用原子引用计数，每个容器带一把小锁。只用自己数据的线程因此可以扩展：四个线程的速度是单线程的 {speedup} 倍，而在 GIL 下它们只能轮流运行。

    一旦共享，好景就结束了。每次使用普通的共享对象都要修改它的引用计数，而这块内存同一时刻只能待在一个核心的缓存里。四个只做这件事的线程，耗时是单线程的 {shared_ratio} 倍。

    Jython 从来就没有 GIL。它把内存交给 Java 的回收器，不做引用计数，所以仅仅读取共享对象没有额外代价。这里的 Jython 配置只是示意，各项开销未经拟合。
experiment:
  python: 3.14t
  cores: 4
  threads:
    - {name: worker, count: 4, steps: [countdown: 500000]}
variants:
  - id: free
    label: {en: "3.14t, four threads", zh: 3.14t，四个线程}
  - id: alone
    label: {en: "3.14t, one thread", zh: 3.14t，单线程}
    with: [threads.worker.count=1, "threads.worker.steps=[countdown: 2000000]"]
  - id: gil
    label: {en: With the GIL, zh: 有 GIL}
    with: [python=3.13]
  - id: shared
    label: {en: A shared object, zh: 共享一个对象}
    with: ["threads.worker.steps=[{repeat: 5000, steps: [reference: shared]}]"]
  - id: shared-alone
    label: {en: "That object, one thread", zh: 同一对象，单线程}
    like: shared
    with: [threads.worker.count=1, "threads.worker.steps[0].repeat=20000"]
  - id: jython
    label: {en: "That object, on Jython (a sketch)", zh: 同一对象，Jython（示意）}
    like: shared
    with: [python=jython]
beats:
  - variant: gil
    caption:
      en: Under the GIL, four threads keep one core's worth of work going.
      zh: 在 GIL 下，四个线程只做得了一个核心的工作。
  - variant: free
    caption:
      en: Without it they run together, {speedup} times as fast as one thread.
      zh: 没有它，它们同时运行，速度是单线程的 {speedup} 倍。
  - variant: shared
    caption:
      en: Sharing one object, they look just as busy, but take {shared_ratio} times as long as one thread.
      zh: 共享一个对象时，它们看起来一样忙，耗时却是单线程的 {shared_ratio} 倍。
  - variant: jython
    caption:
      en: Jython keeps no reference counts, so its threads can read a shared object and still scale.
      zh: Jython 不做引用计数，所以它的线程读取共享对象时仍能扩展。
figures:
  speedup: alone.wall_s / free.wall_s
  shared_ratio: shared.wall_s / shared_alone.wall_s
claims:
  - speedup > 3.3 && !has(free.findings)
  - gil.cores_busy < 1.05
  - shared_ratio > 1 && shared.cores_busy > 3.5
  - jython.cores_busy > 3.5 && jython.wall_s < shared.wall_s / 3
