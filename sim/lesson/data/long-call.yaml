title: {en: One long call, zh: 一次漫长的调用}
look:
  en: The heartbeat stops for the whole of one C call, while three cores sit idle.
  zh: 一次 C 调用持续多久，心跳就停多久，而此时还有三个核心闲着。
question:
  text:
    en: A heartbeat is due every 10 ms. Another thread spends 150 ms in one call to sort a list. How late is the heartbeat?
    zh: 心跳每 10 ms 一次。另一个线程在一次列表排序调用里花了 150 ms。心跳会迟到多久？
  choices:
    - {en: "Not at all, as cores are free", zh: 不会迟到，还有空闲的核心}
    - {en: About 5 ms, zh: 约 5 ms}
    - {en: Nearly 150 ms, zh: 将近 150 ms}
  answer: 2
python: |
  def heartbeat():
      for due in every(0.010):
          sleep_until(due)
          beat()

  Thread(target=heartbeat).start()
  time.sleep(0.055)
  numbers.sort()    # one call into C
explanation:
  en: |
    A drop request is only a flag, and only the bytecode loop looks at it. A C function such as `list.sort`, `json.loads` or a regular expression match does not return to that loop until it is done, unless it calls Python code such as a sort key. In Python 2's terms, the whole call is one tick.

    So the heartbeat is up to {late} late, and misses {missed} deadlines, with three cores idle. The same time spent in Python code delays it by {python_late} at most.

    C code that touches no Python objects can release the GIL, as `hashlib` and `zlib` do. Then the heartbeat is never more than {released_late} late.
  zh: |
    释放请求只是一个标志，而且只有字节码循环会去看它。`list.sort`、`json.loads` 或正则匹配这样的 C 函数，除非调用排序键之类的 Python 代码，不做完就不会回到那个循环。用 Python 2 的话说，整个调用只算一个 tick。

    于是心跳最多迟到 {late}，错过了 {missed} 次期限，而三个核心一直闲着。同样的时间如果花在 Python 代码里，心跳最多只迟到 {python_late}。

    不碰 Python 对象的 C 代码可以释放 GIL，`hashlib` 和 `zlib` 就是这样做的。这时心跳的延迟不会超过 {released_late}。
experiment:
  python: "3.13"
  cores: 4
  duration: 260ms
  threads:
    - {name: sorter, steps: [sleep: 55ms, native: 150ms]}
    - name: heartbeat
      steps:
        - {repeat: forever, every: 10ms, deadline: 10ms, steps: [python: 1ms]}
variants:
  - id: holds
    label: {en: The call keeps the GIL, zh: 调用持有 GIL}
  - id: bytecode
    label: {en: The same time in Python, zh: 同样时长的 Python 代码}
    with: ["threads.sorter.steps[1]={python: 150ms}"]
  - id: releases
    label: {en: The call releases the GIL, zh: 调用释放 GIL}
    with: ["threads.sorter.steps[1].gil=releases"]
  - id: ticks
    label: {en: Python 2.7, zh: Python 2.7}
    with: [python=2.7]
beats:
  - variant: bytecode
    caption:
      en: Python code answers a drop request, so no beat is more than {python_late} late.
      zh: Python 代码会响应释放请求，所以心跳最多迟到 {python_late}。
  - variant: holds
    caption:
      en: A C call does not. The heartbeat freezes, and is {late} late.
      zh: C 调用却不会。心跳停住了，迟到 {late}。
  - variant: ticks
    caption:
      en: Python 2 is no different, as the whole call is one tick.
      zh: Python 2 也一样，因为整个调用只算一个 tick。
  - variant: releases
    caption:
      en: If the C code releases the GIL, it runs on one core and the heartbeat on another.
      zh: 如果 C 代码释放 GIL，它在一个核心上运行，心跳在另一个核心上照常跳动。
figures:
  # A latency includes the beat's own millisecond.
  late: time(holds.series.latency_s.max - 0.001)
  missed: count(holds.series.missed)
  python_late: time(bytecode.series.latency_s.max - 0.001)
  released_late: time(releases.series.latency_s.max - 0.001)
claims:
  - late > 0.14 && missed > 12 && has(holds.findings.long_hold) && holds.cores_busy < 1
  - ticks.series.latency_s.max > 0.14 && has(ticks.findings.long_hold)
  - python_late < 0.007 && !has(bytecode.findings.long_hold)
  - released_late < 0.001 && !has(releases.findings)
