title: {en: One long call, zh: 一次耗时的调用}
look:
  en: The heartbeat stops for the whole of one C call, while three cores are idle.
  zh: 一次 C 调用持续多久，心跳就停多久，而此时还有三个核心闲着。
question:
  text:
    en: A heartbeat thread wakes every 10 ms. Another thread calls `sum` on millions of numbers. How long must the heartbeat wait for the GIL?
    zh: 心跳线程每 10 ms 醒来一次。另一个线程调用 `sum` 对几百万个数求和。心跳要等多久才能拿到 GIL？
  choices:
    - text: {en: "Not at all, because cores are free", zh: 不用等，还有空闲的核心}
      why:
        en: A free core is not enough. The heartbeat runs Python, so it needs the GIL too.
        zh: 光有空闲的核心还不够。心跳要运行 Python 代码，所以还需要 GIL。
    - text: {en: Until the call returns, zh: 一直等到调用返回}
      why:
        en: "`sum` is one call into C. It keeps the GIL, and never looks at the heartbeat's request."
        zh: "`sum` 是一次 C 调用，它一直持有 GIL，也不会检查心跳发出的请求。"
    - text: {en: "About 5 ms, the switch interval", zh: 约 5 ms，即一个切换间隔}
      why:
        en: After 5 ms the heartbeat only asks for the GIL. Python code would answer that request, but this C code does not.
        zh: 5 ms 之后，心跳只是发出释放请求。Python 代码会响应这个请求，这段 C 代码却不会。
  answer: 1
explanation:
  en: |
    Nothing can take the GIL from a thread. A drop request is only a flag, which the interpreter checks between Python instructions. A C function such as `sum`, `list.sort` or `json.loads` does not return to the interpreter until it is done, unless it calls Python code such as a sort key.

    So the heartbeat waits {wait} for the GIL, with three cores idle. Beside a loop in Python, it waits {python_wait} at most. Python 2 is no better: for it, the whole call is one tick.

    C code that touches no Python objects can release the GIL, as `hashlib` and `zlib` do. Then the call and the heartbeat run in parallel. If a call does not release it, give it less data at a time, or move it to another process.
  zh: |
    GIL 是不能被强行剥夺的。释放请求只是一个标志，解释器在 Python 指令之间才会检查它。`sum`、`list.sort`、`json.loads` 这样的 C 函数，除非调用了 Python 代码（例如排序的 key 函数），否则不执行完就不会回到解释器。

    于是心跳等 GIL 等了 {wait}，而三个核心一直闲着。如果另一个线程运行的是 Python 循环，心跳最多只等 {python_wait}。Python 2 也好不到哪里去：整个调用只算一个 tick。

    不访问 Python 对象的 C 代码可以释放 GIL，`hashlib` 和 `zlib` 就是这样做的，这时调用和心跳可以并行。如果某个调用不释放 GIL，就每次少给它一些数据，或者把它移到另一个进程里。
experiment:
  python: "3.13"
  cores: 4
  duration: 260ms
  threads:
    - {name: sorter, steps: [sleep: 55ms, native: 150ms]}
    - name: heartbeat
      steps:
        - {repeat: forever, every: 10ms, deadline: 10ms, steps: [python: 1ms]}
program: |
  import threading, time

  COUNT = 7000000

  def countdown(n):
      while n > 0:
          n -= 1

  def heartbeat():
      for _ in range(8):
          time.sleep(0.010)
          countdown(30000)  # one beat

  def worker():
      time.sleep(0.035)
      sum(range(COUNT))  # one call into C

  for job in (worker, heartbeat):
      threading.Thread(target=job, name=job.__name__).start()
comments:
  one beat: {zh: 一次心跳}
  one call into C: {zh: 一次 C 调用}
  a loop in Python: {zh: Python 循环}
  one call into C, which releases the GIL: {zh: 一次 C 调用，其间释放 GIL}
show: {lanes: [gil, threads], hide: [MainThread], marks: [drop-request]}
variants:
  - id: holds
    label: {en: The call keeps the GIL, zh: 调用不释放 GIL}
    headline:
      en: The C call answers no drop request, so the heartbeat waits {wait}.
      zh: C 调用不响应释放请求，心跳等了 {wait}。
  - id: bytecode
    label: {en: A loop in Python, zh: Python 循环}
    headline:
      en: Python code answers each drop request, so the heartbeat waits {python_wait} at most.
      zh: Python 代码会响应每次释放请求，心跳最多等 {python_wait}。
    replace: [{old: "sum(range(COUNT))  # one call into C", new: "countdown(COUNT)  # a loop in Python"}]
    with: [COUNT=1500000, "threads.sorter.steps[1]={python: 150ms}"]
  - id: releases
    label: {en: The call releases the GIL, zh: 调用释放 GIL}
    headline:
      en: The call runs without the GIL, so the heartbeat keeps its pace.
      zh: 调用期间不持有 GIL，心跳保持原来的节奏。
    replace:
      - {old: "import threading", new: "import hashlib, threading"}
      - {old: "sum(range(COUNT))  # one call into C", new: "# one call into C, which releases the GIL\n    hashlib.pbkdf2_hmac(\"sha256\", b\"key\", b\"salt\", COUNT)"}
    with: [COUNT=300000, "threads.sorter.steps[1].gil=releases"]
  - id: ticks
    label: {en: Python 2.7, zh: Python 2.7}
    headline:
      en: The whole call is one tick, so the heartbeat waits {ticks_wait}.
      zh: 整个调用只算一个 tick，心跳等了 {ticks_wait}。
    with: [python=2.7]
beats:
  - id: python
    number: 1
    variant: bytecode
    caption:
      en: A heartbeat runs beside a loop in Python. The loop answers each drop request, so no beat waits more than {python_wait}.
      zh: 心跳线程与一个 Python 循环同时运行。循环会响应每次释放请求，所以心跳最多等 {python_wait}。
  - id: call
    number: 2
    variant: holds
    caption:
      en: One call into C does not answer. The heartbeat asks again and again, and waits {wait}.
      zh: 一次 C 调用却不会响应。心跳一次次发出请求，足足等了 {wait}。
  - id: ticks
    number: 3
    variant: ticks
    caption:
      en: Python 2 has the same problem, because the whole call is one tick. The heartbeat waits {ticks_wait}.
      zh: Python 2 也有同样的问题，因为整个调用只算一个 tick。心跳等了 {ticks_wait}。
  - id: released
    number: 4
    variant: releases
    show: {lanes: [gil, threads, cores], hide: [MainThread]}
    caption:
      en: A C function can choose to release the GIL, as `hashlib` does. Then the heartbeat keeps its pace, on another core.
      zh: C 函数可以主动释放 GIL，`hashlib` 就是这样。这时心跳在另一个核心上照常运行。
try:
  - text:
      en: Set the switch interval to 100 µs. Does the heartbeat get in during `sum`?
      zh: 把切换间隔改成 100 µs。心跳能在 `sum` 执行期间运行吗？
    answer:
      en: No. It asks sooner and more often, but nothing looks at the request until the call returns.
      zh: 不能。它只是请求得更早、更频繁，但调用返回之前，没有代码会去检查这个请求。
    variant: holds
    with: [switch_interval=100us]
    claim: it.threads.heartbeat.gil_wait_s.max > 0.9 * wait
  - text:
      en: Run the same call on 3.14t, which has no GIL.
      zh: 在没有 GIL 的 3.14t 上运行同一个调用。
    answer:
      en: The heartbeat keeps its pace, because it has no lock to wait for.
      zh: 心跳保持原来的节奏，因为它不需要等任何锁。
    variant: holds
    with: [python=3.14t]
    claim: "!has(it.findings) && it.wall_s < holds.wall_s - wait / 2"
figures:
  wait:
    is: time(holds.threads.heartbeat.gil_wait_s.max)
    label: {en: Longest wait for the GIL, zh: 等待 GIL 的最长时间}
  python_wait:
    is: time(bytecode.threads.heartbeat.gil_wait_s.max)
    label: {en: Longest wait for the GIL, zh: 等待 GIL 的最长时间}
  ticks_wait:
    is: time(ticks.threads.heartbeat.gil_wait_s.max)
    label: {en: Longest wait for the GIL, zh: 等待 GIL 的最长时间}
claims:
  - wait > 0.035 && has(holds.findings.long_hold) && holds.cores_busy < 1 && holds.timeouts > 6
  - ticks_wait > 0.035 && has(ticks.findings.long_hold)
  - python_wait < 0.007 && !has(bytecode.findings.long_hold)
  - releases.threads.heartbeat.gil_wait_s.max < 0.001 && !has(releases.findings)
