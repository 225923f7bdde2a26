title: {en: Why there is a GIL, zh: 为什么要有 GIL}
look:
  en: With no GIL, two threads change one reference count at the same time. The count goes wrong, and the object is freed too early.
  zh: 没有 GIL 时，两个线程同时修改一个引用计数。计数出了错，对象被过早释放。
question:
  text:
    en: Imagine Python with the GIL taken out, and nothing in its place. Two threads only read the same list. What can go wrong?
    zh: 设想把 GIL 从 Python 中去掉，也不加别的保护。两个线程只是读取同一个列表，会出什么问题？
  choices:
    - text: {en: "Nothing, because they only read", zh: 不会出问题，因为它们只是读取}
      why:
        en: Your code only reads, but the interpreter writes. Each use of an object changes its reference count.
        zh: 你的代码只是读取，解释器却在写入：每使用一次对象，都要修改它的引用计数。
    - text: {en: The items in the list can change order, zh: 列表元素的顺序会被打乱}
      why:
        en: No thread writes to the items. The only thing that both threads write is the list's reference count.
        zh: 没有线程修改列表的元素。两个线程都会写入的，只有列表的引用计数。
    - text: {en: The list can be freed while it is in use, zh: 列表还在使用，就被释放了}
      why:
        en: If one increase of the reference count is lost, the count reaches 0 too early, and Python frees the list.
        zh: 引用计数只要少加一次，就会提前减到 0，Python 随即释放这个列表。
  answer: 2
explanation:
  en: |
    Python counts the references to every object, and frees the object when this reference count reaches 0. Even reading an object raises the count and lowers it again. Each change has three steps: read, add and write.

    With no protection, two threads can make these steps at the same time, and one change is lost. If an increase is lost, the object is freed while it is in use, and the program can crash. If a decrease is lost, the object is never freed. That is a memory leak: here the count ends at {leaked}, not 1.

    The GIL prevents both with one simple rule: one thread at a time. With it, 4,000 reads take {gil_time}. The free-threaded build has no GIL, and changes shared counts with atomic instructions. They are correct too, but slow when cores share one object: two threads take {atomic_time}, and one thread takes {alone_time}.
  zh: |
    Python 为每个对象记录它被引用的次数，即引用计数；计数减到 0，对象就被释放。即使只是读取对象，计数也要先加一、再减一。每次修改都分三步：读取、加减、写回。

    如果没有保护，两个线程可能同时执行这三步，其中一次修改就丢失了。少加一次，对象会在使用中被释放，程序可能崩溃。少减一次，对象永远不会被释放，这就是内存泄漏：这里的计数最后是 {leaked}，而不是 1。

    GIL 用一条简单的规则避免了这两种错误：一次只运行一个线程。有 GIL 时，4,000 次读取用时 {gil_time}。自由线程版本没有 GIL，改用原子操作修改共享对象的计数。这样做同样正确，但多个核心共用一个对象时很慢：两个线程用时 {atomic_time}，一个线程只要 {alone_time}。
listing: |
  from threading import Thread

  THREADS = 2
  TIMES = 40
  shared = [1, 2, 3]  # reference count: 1

  def read():
      for _ in range(TIMES):
          len(shared)  # count + 1, then count - 1

  for _ in range(THREADS):
      Thread(target=read).start()
lines:
  threads[0].steps[0]: for _ in range(TIMES)
  threads[0].steps[0].steps[0]: len(shared)
comments:
  "reference count: 1": {zh: 引用计数为 1}
  count + 1, then count - 1: {zh: 计数先加一，再减一}
experiment:
  python: unsafe
  cores: 2
  threads:
    - name: reader
      count: 2
      steps:
        - {repeat: 40, steps: [reference: shared]}
show: {lanes: [threads], variables: [shared], marks: [findings, free], figures: [objects]}
variants:
  # The seed decides between the first two. They have costs of their own, so that
  # refitting the machine does not change the draw.
  - id: early-free
    label: {en: "No GIL: freed too early", zh: 去掉 GIL：过早释放}
    with:
      - seed=1
      - >-
        costs={idle_switch: 0ns, context_switch: 0ns, wake_latency: 0ns, deep_wake_latency: 0ns,
        jitter: 350ns, countdown_3.13: 60us}
    view: {at: free, before: 300ns, after: 100ns}
    headline:
      en: One increase of the count is lost, so the list is freed while it is in use.
      zh: 计数少加了一次，列表还在使用就被释放了。
  - id: leak
    label: {en: "No GIL: a leak", zh: 去掉 GIL：内存泄漏}
    like: early-free
    with: [seed=39]
    view: {at: refcount-race, before: 200ns, after: 200ns}
    headline:
      en: Decreases are lost, so the count ends at {leaked}, not 1. The list is never freed.
      zh: 计数少减了，最后是 {leaked} 而不是 1，列表永远不会被释放。
  - id: single
    label: {en: One thread, zh: 一个线程}
    like: early-free
    with: [python=3.13, threads.reader.count=1, "threads.reader.steps[0].repeat=3", THREADS=1, TIMES=3]
    view: {at: ref-up, until: release, before: 40ns, after: 20ns}
    headline:
      en: Each read raises the reference count to 2, and lowers it to 1 again.
      zh: 每读取一次，引用计数都先升到 2，再降回 1。
  - id: gil
    label: {en: With the GIL, zh: 有 GIL}
    with: [python=3.13, "threads.reader.steps[0].repeat=2000", TIMES=2000]
    show: {lanes: [gil, threads], figures: [objects]}
    headline:
      en: The GIL runs one thread at a time, so no change is lost. The count ends at {with_gil}.
      zh: GIL 一次只让一个线程运行，修改不会丢失，计数最后是 {with_gil}。
  - id: atomic
    label: {en: "Atomic counts, two threads", zh: 原子计数，两个线程}
    with: [python=3.14t, "threads.reader.steps[0].repeat=2000", TIMES=2000]
    show: {lanes: [threads], figures: [objects]}
    headline:
      en: Atomic counts are correct with no GIL, but two threads need {atomic_time}. One needs {alone_time}.
      zh: 没有 GIL 时，原子计数也是正确的，但两个线程用时 {atomic_time}，一个线程只要 {alone_time}。
  - id: alone
    label: {en: "Atomic counts, one thread", zh: 原子计数，一个线程}
    with: [python=3.14t, threads.reader.count=1, "threads.reader.steps[0].repeat=4000", THREADS=1, TIMES=4000]
    show: {lanes: [threads], figures: [objects]}
    headline:
      en: One thread makes all 4,000 reads in {alone_time}, because no other core wants the count.
      zh: 没有别的核心争用这个计数，一个线程完成全部 4,000 次读取只要 {alone_time}。
beats:
  - id: counting
    variant: single
    show: {lanes: [none], variables: [shared], figures: [objects, code]}
    caption:
      en: Python counts the references to each object. Even a read raises the count, and lowers it again. At 0 the object is freed.
      zh: Python 记录每个对象的引用计数。即使只是读取，计数也会先加一、再减一。减到 0，对象就被释放。
  - id: freed
    number: 2
    variant: early-free
    caption:
      en: Take the GIL away. Two threads raise the count at once, and one increase is lost. The list is freed while it is in use.
      zh: 去掉 GIL。两个线程同时给计数加一，结果少加了一次，列表还在使用就被释放了。
  - id: leak
    number: 1
    variant: leak
    view: {}
    caption:
      en: With other timing, decreases are lost. The count ends at {leaked}, not 1, so the list is never freed.
      zh: 换一种时序，丢失的是减一。计数最后是 {leaked} 而不是 1，列表永远不会被释放。
  - id: with-gil
    number: 3
    variant: gil
    caption:
      en: This is why there is a GIL. One thread runs at a time, so no change is lost, and the count ends at {with_gil}.
      zh: 这就是 GIL 存在的原因：一次只运行一个线程，修改就不会丢失，计数最后是 {with_gil}。
  - id: atomic
    number: 4
    variant: alone
    beside: atomic
    show: {lanes: [threads]}
    caption:
      en: Atomic counts need no GIL, but they are slow to share. The same reads take one thread {alone_time}, and two threads {atomic_time}.
      zh: 原子计数不需要 GIL，但共用起来很慢。同样多的读取，一个线程用时 {alone_time}，两个线程却要 {atomic_time}。
try:
  - text:
      en: Give the machine one core, still with no GIL. Does the count go wrong in this short run?
      zh: 仍然不要 GIL，把核心数改成 1。在这么短的运行中，计数还会出错吗？
    answer:
      en: Not this time, because each thread ends within one turn. In a longer run, a switch could still split a change.
      zh: 这一次不会，因为每个线程在一个时间片内就结束了。运行时间一长，切换仍可能打断某一次修改。
    with: [cores=1]
    claim: it.objects.shared.races == 0
  - text:
      en: Change the Python version to 3.13, which has the GIL. Is the list still freed too early?
      zh: 把 Python 版本改成有 GIL 的 3.13。列表还会被过早释放吗？
    answer:
      en: No. The threads run one after the other, so the count is always right.
      zh: 不会。两个线程先后运行，计数始终正确。
    with: [python=3.13]
    claim: it.objects.shared.count == 1 && !it.objects.shared.freed
figures:
  leaked: {is: count(leak.objects.shared.count), label: {en: Count at the end, zh: 最后的计数}}
  with_gil: {is: count(gil.objects.shared.count), label: {en: Count at the end, zh: 最后的计数}}
  gil_time: time(gil.wall_s)
  atomic_time: {is: time(atomic.wall_s), label: {en: "The same reads, by two that share the count", zh: 同样的读取，两个线程共用计数}}
  alone_time: {is: time(alone.wall_s), label: {en: "4,000 reads by one thread", zh: "一个线程读 4,000 次"}}
claims:
  - leaked > 1 && !leak.objects.shared.freed && has(leak.findings.refcount_race)
  - early_free.objects.shared.freed && early_free.objects.shared.races == 1 && has(early_free.findings.refcount_race)
  - single.objects.shared.count == 1 && !has(single.findings)
  - with_gil == 1 && !has(gil.findings)
  - atomic.objects.shared.count == 1 && !has(atomic.findings)
  - atomic_time > alone_time
