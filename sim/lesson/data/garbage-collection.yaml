title: {en: Garbage collection, zh: 垃圾回收}
look:
  en: The collector runs inside the thread that allocates, and while it does, the heartbeat stops.
  zh: 回收器就在分配对象的那个线程里运行；它一运行，心跳就停了。
question:
  text:
    en: Where does Python's cycle collector run?
    zh: Python 的循环垃圾回收器在哪里运行？
  choices:
    - {en: "In a thread of its own, in the background", zh: 在后台一个专门的线程里}
    - {en: "In whichever thread allocates, while the rest wait", zh: 在正好分配对象的线程里，其他线程都得等着}
    - {en: "Only when the program is idle", zh: 只在程序空闲时运行}
  answer: 1
python: |
  def build():
      for _ in range(1_200_000):
          node = []    # its count frees it,
          # unless it is in a cycle:
          #     node.append(node)
          table.append(node)    # or is kept

  Thread(target=heartbeat).start()
  build()
explanation:
  en: |
    Most objects never meet the collector. When the last reference goes, the count reaches zero and the object is freed on the spot: {freed} objects here, with no collection at all.

    Objects that refer to each other keep their counts above zero, so a collector has to find them. It has no thread of its own. It runs in whichever thread made one allocation too many, with the GIL held. Young garbage is quick to clear: {cycle_pauses} pauses of about {cycle_pause}.

    The long pauses come from objects that stay alive, since a full collection visits them all. Here the longest is {pause}, and the heartbeat is up to {late} late. The free-threaded build has no GIL, but it too stops every thread to collect, for up to {free_pause}.
  zh: |
    大多数对象从不劳烦回收器。最后一个引用消失时，计数归零，对象当场释放：这里有 {freed} 个对象就是这样，一次回收也没有发生。

    相互引用的对象计数永远不会归零，只能靠回收器去找。回收器没有自己的线程：哪个线程的分配超过了阈值，它就在哪个线程里持有 GIL 运行。年轻的垃圾清理得很快：共暂停 {cycle_pauses} 次，每次约 {cycle_pause}。

    长时间的暂停来自一直存活的对象，因为完整回收要把它们全部访问一遍。这里最长的一次是 {pause}，心跳最多迟到 {late}。自由线程版本没有 GIL，但回收时同样要停下所有线程，最长 {free_pause}。
experiment:
  python: "3.13"
  cores: 2
  threads:
    - {name: builder, steps: [{allocate: 1200000, fate: kept}]}
    - name: heartbeat
      daemon: true
      steps:
        - {repeat: forever, every: 10ms, steps: [python: 500us]}
variants:
  - id: kept
    label: {en: Objects are kept, zh: 对象被保留}
    view: {at: long-hold, before: 50ms, after: 50ms}
  - id: counted
    label: {en: Freed by their counts, zh: 靠引用计数释放}
    with: ["threads.builder.steps=[{repeat: 600, steps: [allocate: 2000]}]"]
  - id: cycles
    label: {en: Cycles, zh: 循环引用}
    with: ["threads.builder.steps[0].fate=cycle"]
    view: {after: 4ms}
  - id: free
    label: {en: "Kept, on 3.14t", zh: 对象被保留，3.14t}
    with: [python=3.14t]
    view: {at: global-pause, before: 50ms, after: 50ms}
beats:
  - variant: counted
    caption:
      en: Reference counts free {freed} objects at once. The collector never runs.
      zh: 引用计数当场释放了 {freed} 个对象，回收器一次也没运行。
  - variant: cycles
    caption:
      en: Cycles pile up until the allocating thread collects them, in pauses of about {cycle_pause}.
      zh: 循环引用不断堆积，直到分配对象的线程亲自回收，每次暂停约 {cycle_pause}。
  - variant: kept
    caption:
      en: A full collection visits every live object. It stops all threads for {pause}.
      zh: 完整回收要访问每一个存活的对象，让所有线程停了 {pause}。
  - variant: free
    caption:
      en: With no GIL, the collector stops the other threads on purpose, for up to {free_pause}.
      zh: 没有 GIL，回收器就特意让其他线程停下来，最长 {free_pause}。
figures:
  freed: count(counted.heaps.objects.freed_at_once)
  cycle_pauses: count(cycles.heaps.pauses_s.count)
  cycle_pause: time(cycles.heaps.pauses_s.p50)
  pause: time(kept.heaps.pauses_s.max)
  late: time(kept.series.latency_s.max - 0.0005)
  free_pause: time(free.heaps.pauses_s.max)
claims:
  - freed == 1200000 && counted.heaps.pauses_s.count == 0
  - cycles.heaps.objects.collected > 1190000 && cycle_pause < 0.001
  - pause > 0.025 && late > pause - 0.01 && has(kept.findings.long_hold)
  - free_pause > 0.015 && free.series.latency_s.max > free_pause - 0.01 && has(free.findings.global_pause)
