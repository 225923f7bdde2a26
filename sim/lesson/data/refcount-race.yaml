title: {en: Why there is a GIL, zh: 为什么要有 GIL}
look:
  en: Both threads raise the reference count from 1 to 2. One reference goes uncounted, so the object is freed too early.
  zh: 两个线程都把引用计数从 1 加到 2。少算了一个引用，对象于是被过早释放。
question:
  text:
    en: Take the GIL out of CPython and change nothing else. Two threads only read a shared object. What can go wrong?
    zh: 把 GIL 从 CPython 里拿掉，别的一概不改。两个线程只是读取一个共享对象，会出什么问题？
  choices:
    - {en: "Nothing, as they only read", zh: 不会出问题，它们只是读}
    - {en: The object may leak, zh: 对象可能泄漏}
    - {en: "It may leak, or be freed while in use", zh: 可能泄漏，也可能在使用中被释放}
  answer: 2
python: |
  shared = object()    # born with a count of 1

  def use():
      for _ in range(40):
          local = shared    # the count goes up
          del local         # and down again

  for _ in range(2):
      Thread(target=use).start()
explanation:
  en: |
    Every object carries a count of its references. It is born at 1, and is freed when that reaches 0. Even reading an object changes its count, by a load, an add and a store.

    In a hypothetical CPython with no protection, two such changes can overlap, and one is lost. Lose a decrement, and the object leaks: here its count ends at {leaked}, and not 1. Lose an increment, and it is freed while still in use. Chance decides which.

    The GIL prevents this almost for free, but runs one thread at a time: 4,000 reads take {gil_time}. Atomic counts, which the free-threaded build uses for shared objects, are also right. But the count has to travel between the cores' caches, so two threads take {atomic_time}, where one would take {alone_time}.
  zh: |
    每个对象都带着一个引用计数。它一出生就是 1，减到 0 时对象被释放。哪怕只是读取对象，也要通过读取、相加、写回三步来修改计数。

    在一个假想的、毫无保护的 CPython 里，两次这样的修改可能重叠，其中一次就丢了。丢的是减一，对象就会泄漏：这里它的计数最后是 {leaked}，而不是 1。丢的是加一，对象就会在使用中被释放。是哪一种，全凭运气。

    GIL 几乎不花代价就避免了这个问题，但一次只能运行一个线程：4,000 次读取用时 {gil_time}。自由线程版本对共享对象使用原子计数，结果同样正确；但计数必须在各核心的缓存之间来回搬运，所以两个线程用时 {atomic_time}，而单线程只要 {alone_time}。
experiment:
  python: unsafe
  cores: 2
  threads:
    - name: reader
      count: 2
      steps:
        - {repeat: 40, steps: [reference: shared]}
variants:
  # The seed decides between the first two. They have costs of their own, so that
  # refitting the machine does not change the draw.
  - id: early-free
    label: {en: "No protection: freed too early", zh: 毫无保护：过早释放}
    with:
      - seed=1
      - >-
        costs={idle_switch: 0ns, context_switch: 0ns, wake_latency: 0ns, deep_wake_latency: 0ns,
        jitter: 350ns, countdown_3.13: 60us}
    view: {at: free, before: 300ns, after: 100ns}
  - id: leak
    label: {en: "No protection: a leak", zh: 毫无保护：泄漏}
    like: early-free
    with: [seed=39]
    view: {at: refcount-race, before: 200ns, after: 200ns}
  - id: gil
    label: {en: With the GIL, zh: 有 GIL}
    with: [python=3.13, "threads.reader.steps[0].repeat=2000"]
  - id: atomic
    label: {en: Atomic counts, zh: 原子计数}
    with: [python=3.14t, "threads.reader.steps[0].repeat=2000"]
  - id: alone
    label: {en: "Atomic counts, one thread", zh: 原子计数，单线程}
    with: [python=3.14t, threads.reader.count=1, "threads.reader.steps[0].repeat=4000"]
beats:
  - variant: leak
    caption:
      en: Two changes overlap, and one is lost. After {races} such races the count ends at {leaked}, so the object is never freed.
      zh: 两次修改重叠，丢了一次。经过 {races} 次这样的竞争，计数最后是 {leaked}，对象永远不会被释放。
  - variant: early-free
    caption:
      en: With other luck the count reaches zero, and the object is freed while in use.
      zh: 换一种运气，计数减到了零，对象在使用中就被释放了。
  - variant: gil
    caption:
      en: The GIL keeps every count right, by running one thread at a time.
      zh: GIL 一次只让一个线程运行，所有计数因此都是对的。
  - variant: atomic
    caption:
      en: Atomic counts are right too, but two threads take {atomic_time} where one takes {alone_time}.
      zh: 原子计数也是对的，但两个线程要用 {atomic_time}，而单线程只要 {alone_time}。
figures:
  leaked: count(leak.objects.shared.count)
  races: count(leak.objects.shared.races)
  gil_time: time(gil.wall_s)
  atomic_time: time(atomic.wall_s)
  alone_time: time(alone.wall_s)
claims:
  - leaked > 1 && !leak.objects.shared.freed && has(leak.findings.refcount_race)
  - early_free.objects.shared.freed && early_free.objects.shared.races == 1 && has(early_free.findings.refcount_race)
  - gil.objects.shared.count == 1 && !has(gil.findings)
  - atomic.objects.shared.count == 1 && !has(atomic.findings)
  - atomic_time > alone_time
