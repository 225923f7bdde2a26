title: {en: Race conditions, zh: 竞态条件}
look:
  en: Two threads add to one counter. Each time that the count falls, a thread has written an old value back.
  zh: 两个线程给同一个计数器加一。计数每下跌一次，就是有线程把旧值写了回去。
question:
  text:
    en: On Python 3.9, two threads each run `count += 1` 20,000 times. Only one thread holds the GIL at a time. What is `count` at the end?
    zh: 在 Python 3.9 上，两个线程各执行 20,000 次 `count += 1`，同一时刻只有一个线程持有 GIL。最后 `count` 是多少？
  choices:
    - text: {en: "It can be thousands less than 40,000", zh: "可能比 40,000 少几千"}
      why:
        en: One old value, written back, erases all that the other thread added in its turn.
        zh: 只要写回一次旧值，另一个线程在那一轮里加上的数就全被覆盖了。
    - text: {en: "It can be 1 or 2 less than 40,000", zh: "最多比 40,000 少一两个"}
      why:
        en: A thread that loses the GIL misses a whole turn of the other thread. That turn holds hundreds of additions, not one.
        zh: 线程失去 GIL 后，错过的是另一个线程的整整一轮。这一轮里有成百上千次加法，而不是一次。
    - text: {en: "Always 40,000", zh: "一定是 40,000"}
      why:
        en: The GIL keeps each instruction whole. But `count += 1` is several instructions, and a switch can come between them.
        zh: GIL 只保证单条指令不被打断。`count += 1` 是好几条指令，线程切换可以发生在它们之间。
  answer: 0
explanation:
  en: |
    `count += 1` has three steps: read, add and write. A thread can lose the GIL after it reads. When its turn comes again, it writes a value that is now old, and erases all that the other thread added. This is a lost update.

    When a result depends on the timing of threads, the program has a race condition. Code that stays correct with any timing is thread-safe. `count += 1` is not: the total should be {expected}, but it is {on_39} on Python 3.9, {on_27} on 2.7, and {on_free} on 3.14t, which has no GIL.

    On 3.13 the total is {on_313}, because that version does not switch threads inside this line. Python does not promise that. With one function call between the read and the write, the total is {with_call}. A `Lock` makes it right on every version.
  zh: |
    `count += 1` 分三步：读取、加一、写回。线程可能刚读完就失去 GIL。再轮到它时，它写回的已经是旧值，另一个线程加上的数全被覆盖。这叫作丢失更新。

    如果程序的结果取决于线程执行的先后，就说它存在竞态条件。无论先后如何都正确的代码，才是线程安全的。`count += 1` 不是线程安全的：总数应为 {expected}，在 Python 3.9 上却是 {on_39}，在 2.7 上是 {on_27}，在没有 GIL 的 3.14t 上是 {on_free}。

    在 3.13 上总数是 {on_313}，因为这个版本不会在这一行的中途切换线程。但 Python 并不保证这一点：只要读取和写回之间有一次函数调用，总数就成了 {with_call}。加上 `Lock`，在任何版本上才都正确。
program: |
  import sys
  from threading import Thread

  TIMES = 20000
  count = 0

  def add():
      global count
      for _ in range(TIMES):
          count += 1  # read, add, write

  sys.setswitchinterval(0.0001)  # switch often
  a = Thread(target=add, name="A")
  b = Thread(target=add, name="B")
  a.start()
  b.start()
  a.join()
  b.join()
  print(count)
comments:
  read, add, write: {zh: 读取、加一、写回}
  switch often: {zh: 让线程频繁切换}
  one thread at a time: {zh: 每次只允许一个线程进入}
  B starts when A has ended: {zh: A 结束后 B 才启动}
experiment:
  python: "3.9"
  cores: 4
  threads:
    - name: adder
      count: 2
      steps:
        - {repeat: 10000, steps: [increment: count]}
steps_with: [cores=2, switch_interval=50us]
show: {lanes: [threads], hide: [MainThread], variables: [count], marks: [findings]}
variants:
  - id: timed
    label: {en: Python 3.9, zh: Python 3.9}
    headline:
      en: "Updates are lost: the total is {on_39}, and should be {expected}."
      zh: 更新丢失了：总数是 {on_39}，而应为 {expected}。
  - id: in-turn
    label: {en: "3.9, one after the other", zh: 3.9，先后运行}
    replace: [{old: "b.start()\na.join()\n", new: "a.join()\nb.start()  # B starts when A has ended\n"}]
    no_steps: true
    headline:
      en: The threads never overlap, so the total is right, {total}.
      zh: 两个线程的运行没有交错，所以总数正确，是 {total}。
  - id: ticks
    label: {en: Python 2.7, zh: Python 2.7}
    with: [python=2.7]
    steps_with: [switch_interval=]
    replace: &usual_interval
      - {old: "import sys\n", new: ""}
      - {old: "sys.setswitchinterval(0.0001)  # switch often\n", new: ""}
    headline:
      en: "Python 2.7 loses updates too: the total is {on_27}, not {expected}."
      zh: Python 2.7 同样会丢失更新：总数是 {on_27}，而不是 {expected}。
  - id: modern
    label: {en: Python 3.13, zh: Python 3.13}
    with: [python=3.13]
    headline:
      en: Python 3.13 does not switch inside this line, so the total is {on_313}.
      zh: Python 3.13 不会在这一行的中途切换线程，所以总数是 {on_313}。
  - id: call
    label: {en: "3.13, with a call", zh: 3.13，中间有函数调用}
    with: [python=3.13, "threads.adder.steps[0].steps[0].steps=[countdown: 2]"]
    replace:
      - {old: "def add():", new: "def one():\n    return 1\n\ndef add():"}
      - {old: "count += 1 ", new: "count += one() "}
    headline:
      en: A call between the read and the write brings the race back. The total is {with_call}, not {expected}.
      zh: 读取和写回之间多了一次函数调用，竞态条件又出现了：总数是 {with_call}，而不是 {expected}。
  - id: free
    label: {en: Python 3.14t, zh: Python 3.14t}
    with: [python=3.14t]
    steps_with: [switch_interval=]
    replace: *usual_interval
    headline:
      en: With no GIL the threads overwrite each other all the time. The total is {on_free}, not {expected}.
      zh: 没有 GIL，两个线程不停地相互覆盖：总数是 {on_free}，而不是 {expected}。
  - id: locked
    label: {en: "3.9, with a Lock", zh: 3.9，加锁}
    with: ["threads.adder.steps[0].steps=[{lock: guard, steps: [increment: count]}]"]
    replace:
      - {old: import Thread, new: "import Lock, Thread"}
      - {old: "count = 0\n", new: "count = 0\nlock = Lock()\n"}
      - {old: "count += 1  # read, add, write", new: "with lock:  # one thread at a time\n            count += 1"}
    show: {lanes: [threads, locks], hide: [MainThread], variables: [count]}
    headline:
      en: The Lock keeps the read and the write together, so the total is {with_lock}.
      zh: 加锁后，读取和写回之间不会有别的线程插入，所以总数是 {with_lock}。
beats:
  - id: in-turn
    variant: in-turn
    show: {lanes: [threads], hide: [MainThread], variables: [count], figures: [code]}
    caption:
      en: First A adds to the counter, and then B does. The count rises to {total}, as it should.
      zh: 先由 A 给计数器加一，再轮到 B。计数一路升到 {total}，结果正确。
  - id: short
    number: 1
    variant: timed
    caption:
      en: Now they take turns, and the count sometimes falls. It ends at {on_39}, not {expected}.
      zh: 现在两个线程交替运行，计数有时会下跌，最后是 {on_39}，而不是 {expected}。
  - id: old-value
    number: 2
    variant: timed
    view: {at: lost-update}
    show: {lanes: [threads], hide: [MainThread], variables: [count], marks: [load, store]}
    caption:
      en: "One thread reads the count and loses the GIL. Later it writes its old value over the other's work: a race condition."
      zh: 一个线程读完计数就失去了 GIL，稍后用旧值覆盖了另一个线程的结果。这就是竞态条件。
  - id: modern
    number: 3
    variant: modern
    caption:
      en: Python 3.13 does not switch inside this line, so it reaches {on_313}. Is the code thread-safe now?
      zh: Python 3.13 不会在这一行的中途切换线程，所以数到了 {on_313}。代码是不是就线程安全了？
  - id: call
    number: 4
    variant: call
    show: {lanes: [threads], hide: [MainThread], variables: [count], figures: [code]}
    figures: [expected]
    caption:
      en: No. With one function call between the read and the write, 3.13 reaches only {with_call}.
      zh: 不是。只要读取和写回之间有一次函数调用，3.13 也只能数到 {with_call}。
  - id: no-gil
    number: 5
    variant: free
    show: {lanes: [threads], hide: [MainThread], variables: [count]}
    figures: [expected]
    caption:
      en: With no GIL, both threads read and write at the same time. They reach only {on_free}.
      zh: 没有 GIL 时，两个线程同时读写，只数到 {on_free}。
  - id: locked
    number: 6
    variant: locked
    show: {lanes: [locks], variables: [count], figures: [code]}
    caption:
      en: A Lock keeps the read and the write together. The count never falls, and reaches {with_lock}.
      zh: 加锁后，读取和写回之间不会有别的线程插入。计数不再下跌，最后是 {with_lock}。
try:
  - text:
      en: Set `TIMES` to 100. Is the bug gone?
      zh: 把 `TIMES` 改成 100。这个错误消失了吗？
    answer:
      en: No, it is only hidden. A ends before B begins, so the total is right. This is why small tests miss race conditions.
      zh: 没有，只是藏起来了。A 在 B 开始之前就已结束，所以总数正确。小规模的测试查不出竞态条件，原因就在这里。
    with: [TIMES=100]
    claim: last(it.printed) == 200
  - text:
      en: Give the machine one core, and set `TIMES` to 200000. Does one core make the program safe?
      zh: 把核心数改成 1，把 `TIMES` 改成 200000。只有一个核心，程序就安全了吗？
    answer:
      en: No. A race condition needs only a switch at the wrong moment, and threads on one core switch too.
      zh: 不安全。只要切换发生得不是时候，就会出现竞态条件，而单核上的线程同样会切换。
    with: [cores=1, TIMES=200000]
    claim: last(it.printed) < 400000
challenges: [lose-update, one-line]
figures:
  expected: {is: count(2 * 20000), label: {en: It should be, zh: 应有的总数}}
  total: {is: count(last(in_turn.printed)), label: {en: Total, zh: 总数}}
  on_39: {is: count(last(timed.printed)), label: {en: Total on 3.9, zh: 3.9 上的总数}}
  on_27: {is: count(last(ticks.printed)), label: {en: Total on 2.7, zh: 2.7 上的总数}}
  on_313: {is: count(last(modern.printed)), label: {en: Total on 3.13, zh: 3.13 上的总数}}
  on_free: {is: count(last(free.printed)), label: {en: Total with no GIL, zh: 没有 GIL 时的总数}}
  with_call: {is: count(last(call.printed)), label: {en: "Total on 3.13, with a call", zh: 3.13 上有函数调用时的总数}}
  with_lock: {is: count(last(locked.printed)), label: {en: Total with a Lock, zh: 加锁后的总数}}
claims:
  - total == expected && !has(in_turn.findings)
  - on_39 < expected - 2000 && has(timed.findings.lost_update)
  - on_27 < expected && on_free < expected && with_call < expected
  - on_313 == expected && !has(modern.findings.lost_update)
  - with_lock == expected && !has(locked.findings.lost_update)
