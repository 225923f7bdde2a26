title: {en: Lost updates, zh: 丢失的更新}
look:
  en: A thread reads the counter, loses the GIL, and later stores its stale value over all that the other has added.
  zh: 一个线程读完计数器就失去了 GIL，稍后又把过期的值写回去，抹掉了另一个线程加上的一切。
question:
  text:
    en: On Python 3.9, two threads each run `count += 1` ten thousand times. Does the GIL make the total 20,000?
    zh: 在 Python 3.9 上，两个线程各执行一万次 `count += 1`。有 GIL 在，总数一定是 20,000 吗？
  choices:
    - {en: "Yes, always", zh: 一定是}
    - {en: "No, a few may be lost", zh: 不一定，可能少几个}
    - {en: "No, thousands may be lost", zh: 不一定，可能少几千个}
  answer: 2
python: |
  # Many switches, even in a short run.
  sys.setswitchinterval(0.00005)

  def add():
      global count
      for _ in range(10_000):
          count += 1    # or: count += one()

  for _ in range(2):
      Thread(target=add).start()
explanation:
  en: |
    `count += 1` is a load, an add and a store. The GIL makes each of them safe, but not the three together. A thread that is switched out after its load comes back and stores a stale value, which wipes out a whole turn of the other thread.

    The total should be {expected}. It is {on_39} on 3.9, {on_27} on 2.7, and {on_free} on 3.14t, which has no GIL at all.

    On 3.13 it is {on_313}, because no check falls inside that statement. That is luck, and no promise: put a function call between the load and the store, and it is {with_call}. Only a `Lock` makes it right on every version.
  zh: |
    `count += 1` 是读取、相加、写回三步。GIL 保证每一步的安全，却不保证三步连在一起。线程若在读取之后被换下，回来时就会写回一个过期的值，抹掉另一个线程整整一轮的成果。

    总数本应是 {expected}。在 3.9 上它是 {on_39}，在 2.7 上是 {on_27}，在根本没有 GIL 的 3.14t 上是 {on_free}。

    在 3.13 上它是 {on_313}，因为这条语句内部没有检查点。但这是运气，不是承诺：在读取和写回之间放一次函数调用，结果就成了 {with_call}。只有加上 `Lock`，才能在每个版本上都正确。
experiment:
  python: "3.9"
  cores: 2
  switch_interval: 50us
  threads:
    - name: adder
      count: 2
      steps:
        - {repeat: 10000, steps: [increment: count]}
variants:
  - id: timed
    label: {en: Python 3.9, zh: Python 3.9}
  - id: ticks
    label: {en: Python 2.7, zh: Python 2.7}
    with: [python=2.7, switch_interval=]
  - id: modern
    label: {en: Python 3.13, zh: Python 3.13}
    with: [python=3.13]
  - id: call
    label: {en: "3.13, a call in between", zh: 3.13，中间有一次调用}
    with: [python=3.13, "threads.adder.steps[0].steps[0].steps=[countdown: 2]"]
  - id: free
    label: {en: Python 3.14t, zh: Python 3.14t}
    with: [python=3.14t, switch_interval=]
  - id: locked
    label: {en: "3.9, with a Lock", zh: 3.9，加锁}
    with: ["threads.adder.steps[0].steps=[{lock: guard, steps: [increment: count]}]"]
beats:
  - variant: timed
    caption:
      en: On 3.9 the total is {on_39}, where it should be {expected}.
      zh: 在 3.9 上，总数是 {on_39}，而本应是 {expected}。
  - variant: timed
    view: {at: lost-update}
    caption:
      en: A thread loads, waits out the other's turn, and then stores its stale value.
      zh: 一个线程读取之后，等另一个线程跑完一轮，再把过期的值写了回去。
  - variant: modern
    caption:
      en: 3.13 has no check inside the statement, and reaches {on_313}.
      zh: 3.13 在这条语句内部没有检查点，数到了 {on_313}。
  - variant: call
    caption:
      en: One call between the load and the store, and it reaches only {with_call}.
      zh: 读取和写回之间只要有一次调用，它就只能数到 {with_call}。
  - variant: free
    caption:
      en: With no GIL the threads collide all the time, and reach {on_free}.
      zh: 没有 GIL，线程随时都会撞车，只数到 {on_free}。
  - variant: locked
    caption:
      en: A Lock keeps the three steps together, and nothing is lost.
      zh: Lock 把三步连成一体，一次更新也不会丢。
figures:
  expected: count(timed.updates.count.expected)
  on_39: count(timed.counters.count)
  on_27: count(ticks.counters.count)
  on_313: count(modern.counters.count)
  on_free: count(free.counters.count)
  with_call: count(call.counters.count)
claims:
  - expected == 20000
  - on_39 < expected - 2000 && has(timed.findings.lost_update)
  - on_27 < expected && on_free < expected && with_call < expected
  - on_313 == expected && !has(modern.findings.lost_update)
  - locked.counters.count == expected && !has(locked.findings.lost_update)
