title: {en: Garbage collection, zh: 垃圾回收}
look:
  en: The collector runs inside the thread that makes objects, and while it does, the heartbeat stops.
  zh: 垃圾回收器就在创建对象的那个线程里运行；它一运行，心跳就停了。
question:
  text:
    en: Objects that refer to each other are freed by Python's garbage collector. Where does it run?
    zh: 循环引用的对象要靠 Python 的垃圾回收器来释放。它在哪里运行？
  choices:
    - text:
        en: In the thread that makes objects, while the others wait
        zh: 在创建对象的线程里，其他线程都得等着
      why:
        en: When enough new objects exist, the thread that is running does the collection itself, and keeps the GIL while it does.
        zh: 新对象积累到一定数量时，正在运行的线程就自己执行回收，其间一直持有 GIL。
    - text: {en: In a background thread of its own, zh: 在一个专门的后台线程里}
      why:
        en: Java and Go have such threads, but CPython has none. One would need the GIL too, so the others would still wait.
        zh: Java 和 Go 有这样的线程，CPython 没有。即使有，它也需要 GIL，其他线程照样要等。
    - text: {en: "Nowhere, until the program is idle", zh: 等程序空闲时才运行}
      why:
        en: It is started by a count of new objects, so it runs most often when the program is busiest.
        zh: 回收由新对象的数量触发，所以程序越忙，它运行得越频繁。
  answer: 0
explanation:
  en: |
    Most objects never meet the collector. When the last reference goes, the reference count reaches zero and the object is freed at once. Here that frees {freed} objects, with no collection at all.

    Objects in a reference cycle keep each other's counts above zero, so the collector has to find them. It has no thread of its own. It runs in the thread that is making objects, with the GIL held. It is generational: most collections look only at new objects, and are quick. Here there are {cycle_pauses} pauses of about {cycle_pause}.

    The long pauses come from objects that stay alive, because a full collection visits them all. Here the longest is {pause}, and the heartbeat cannot run during it. The free-threaded build has no GIL, but it also stops every thread to collect, for up to {free_pause}.
  zh: |
    大多数对象用不着垃圾回收器：最后一个引用消失时，引用计数归零，对象立即释放。本例中 {freed} 个对象都是这样释放的，一次回收也没有发生。

    循环引用的对象互相引用，计数永远不会归零，只能靠回收器找出来。回收器没有自己的线程，它就在创建对象的线程里运行，并且一直持有 GIL。它采用分代回收：大多数时候只检查新生代对象，所以很快。本例共暂停 {cycle_pauses} 次，每次约 {cycle_pause}。

    长时间的暂停来自长期存活的对象，因为一次全量回收要把它们全部遍历一遍。本例最长的一次是 {pause}，其间心跳线程无法运行。自由线程版本虽然没有 GIL，回收时同样要暂停所有线程，最长 {free_pause}。
experiment:
  python: "3.13"
  cores: 2
  threads:
    - {name: builder, steps: [{allocate: 1200000, fate: kept}]}
    - name: heartbeat
      daemon: true
      steps:
        - {repeat: forever, every: 10ms, steps: [python: 500us]}
listing: |
  import threading, time

  def heartbeat():
      while True:
          time.sleep(0.010)
          n = 15_000
          while n > 0:  # one beat
              n -= 1

  def builder():
      table = []
      for _ in range(1_200_000):
          node = []
          table.append(node)  # it stays alive

  beat = threading.Thread(target=heartbeat)
  beat.daemon = True
  beat.start()
  builder()
lines:
  threads[0].steps[0]: node = []
  threads[1].steps[0]: time.sleep
  threads[1].steps[0].steps[0]: while n > 0
comments:
  one beat: {zh: 一次心跳}
  it stays alive: {zh: 对象一直存活}
  its count falls to 0: {zh: 引用计数归零}
  it refers to itself: {zh: 引用了自己}
show: {lanes: [threads], figures: [heap]}
variants:
  - id: kept
    label: {en: Objects stay alive, zh: 对象一直存活}
    headline:
      en: A full collection visits every live object, and stops both threads for {pause}.
      zh: 全量回收要遍历所有存活的对象，两个线程都因此停了 {pause}。
    view: {at: long-hold, before: 50ms, after: 50ms}
  - id: counted
    label: {en: Freed by their counts, zh: 靠引用计数释放}
    headline:
      en: Reference counts free all {freed} objects, and the collector never runs.
      zh: 引用计数释放了全部 {freed} 个对象，回收器一次也没有运行。
    listing: |
      for _ in range(1_200_000):
          node = []
          del node  # its count falls to 0
    lines:
      threads[0].steps[0]: node = []
    with: [threads.heartbeat=, "threads.builder.steps=[{repeat: 600, steps: [allocate: 2000]}]"]
  - id: cycles
    label: {en: Reference cycles, zh: 循环引用}
    headline:
      en: The thread that makes the cycles also collects them, in pauses of about {cycle_pause}.
      zh: 产生循环引用的线程自己负责回收，每次暂停约 {cycle_pause}。
    listing: |
      for _ in range(1_200_000):
          node = []
          node.append(node)  # it refers to itself
    lines:
      threads[0].steps[0]: node = []
    with: [threads.heartbeat=, "threads.builder.steps[0].fate=cycle"]
    view: {at: collect, nth: 3, before: 480us, after: 760us}
  - id: free
    label: {en: "Alive, on 3.14t", zh: 对象一直存活，3.14t}
    headline:
      en: There is no GIL, but the collector still stops the other thread, for up to {free_pause}.
      zh: 虽然没有 GIL，回收器仍会暂停另一个线程，最长 {free_pause}。
    with: [python=3.14t]
    view: {at: global-pause, before: 50ms, after: 50ms}
beats:
  - id: counts
    number: 1
    variant: counted
    show: {lanes: [threads], figures: [heap, code]}
    caption:
      en: An object is freed as soon as its reference count is zero. That frees all {freed} objects here, and the collector never runs.
      zh: 引用计数一归零，对象就被释放。这里的 {freed} 个对象都是这样释放的，回收器一次也没有运行。
  - id: cycles
    number: 2
    variant: cycles
    show: {lanes: [threads], marks: [collected], figures: [heap, code]}
    caption:
      en: In a cycle, the count never reaches zero. Such objects pile up until the same thread stops to collect them, for about {cycle_pause} each time.
      zh: 有了循环引用，计数就永远不会归零。这样的对象不断堆积，直到同一个线程停下来回收它们，每次约 {cycle_pause}。
  - id: full
    number: 3
    variant: kept
    caption:
      en: A full collection visits every live object, with the GIL held. It takes {pause}, and the heartbeat has to wait.
      zh: 全量回收要持有 GIL 遍历所有存活的对象，用时 {pause}，心跳只能等着。
  - id: no-gil
    number: 4
    variant: free
    caption:
      en: Removing the GIL does not remove the pause. The collector now stops the other threads itself, for up to {free_pause}.
      zh: 去掉 GIL 并不能消除暂停：回收器会主动让其他线程停下来，最长 {free_pause}。
try:
  - text:
      en: Keep the objects alive, and set the switch interval to 1 ms. Does the heartbeat get through the long pause?
      zh: 让对象一直存活，把切换间隔改成 1 ms。心跳能在长暂停期间运行吗？
    answer:
      en: No. The collector is C code that does not look at drop requests, so the interval makes no difference to it.
      zh: 不能。回收器是 C 代码，不检查释放请求，切换间隔对它不起作用。
    variant: kept
    with: [switch_interval=1ms]
    claim: it.threads.heartbeat.gil_wait_s.max > pause - 0.011
  - text:
      en: Run the reference cycles on Python 3.9. Are there more collections, or fewer?
      zh: 在 Python 3.9 上运行“循环引用”。回收次数是更多还是更少？
    answer:
      en: More. Up to 3.12, a collection starts after 700 new objects. From 3.13, it starts after 2,000.
      zh: 更多。3.12 及以前，每新增 700 个对象就回收一次；从 3.13 起是 2,000 个。
    variant: cycles
    with: [python=3.9]
    claim: within(it.heaps.pauses_s.count / cycle_pauses, 2.7, 3)
figures:
  freed:
    is: count(counted.heaps.objects.freed_at_once)
    label: {en: Freed at once, zh: 立即释放的对象}
  cycle_pauses: count(cycles.heaps.pauses_s.count)
  cycle_pause:
    is: time(cycles.heaps.pauses_s.p50)
    label: {en: Typical pause, zh: 暂停时长（中位数）}
  pause:
    is: time(kept.heaps.pauses_s.max)
    label: {en: Longest pause, zh: 最长的暂停}
  free_pause:
    is: time(free.heaps.pauses_s.max)
    label: {en: Longest pause, zh: 最长的暂停}
claims:
  - freed == 1200000 && counted.heaps.pauses_s.count == 0
  - cycles.heaps.objects.collected > 1190000 && cycle_pause < 0.001
  - pause > 0.025 && kept.series.latency_s.max > pause - 0.01 && has(kept.findings.long_hold)
  - free_pause > 0.015 && free.series.latency_s.max > free_pause - 0.01 && has(free.findings.global_pause)
