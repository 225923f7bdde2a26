title: {en: Locks and critical sections, zh: 锁与临界区}
look:
  en: All three threads read 100 before any of them writes, so all three write 99.
  zh: 还没有线程写回，三个线程就都读到了 100，于是都写回 99。
question:
  text:
    en: "`n` starts at 100. Three threads each read `n`, sleep for 0.1 s, and write back one less. What is `n` at the end?"
    zh: "`n` 的初值是 100。三个线程各自读取 `n`，休眠 0.1 秒，再把减一后的值写回。最后 `n` 是多少？"
  choices:
    - text: {en: "97", zh: "97"}
      why:
        en: That needs each thread to write before the next one reads. But `sleep` releases the GIL, and the next thread reads at once.
        zh: 这需要每个线程写回之后，下一个线程才读取。但 `sleep` 会释放 GIL，下一个线程立刻就读取了。
    - text: {en: "98", zh: "98"}
      why:
        en: That needs one thread to read 99. All three read long before the first write, which comes after 0.1 s.
        zh: 这需要有一个线程读到 99。但第一次写回在 0.1 秒之后，三个线程早就读完了。
    - text: {en: "99", zh: "99"}
      why:
        en: All three read 100, so all three write 99. Two of the updates are lost.
        zh: 三个线程都读到 100，所以都写回 99，有两次更新丢失了。
  answer: 2
explanation:
  en: |
    The GIL protects the interpreter's own data, not yours. `sleep` releases the GIL, so all three threads read 100 before any of them writes. `n` ends at {bare_n}.

    The lines from the read to the write are a critical section: only one thread at a time may be inside. A `Lock`, also called a mutex, makes sure of that. Unlike the GIL, it stays held while the thread sleeps. Now the code is thread-safe, and `n` ends at {locked_n}. The price is time: {locked_time}, not {bare_time}.

    So keep a critical section short. Give each task 0.2 s of other waiting. If you join each thread before you start the next, everything runs in turn, and takes {joined_time}. If you lock only the update, the other waits overlap, and it takes {part_time}.
  zh: |
    GIL 保护的是解释器自己的数据，而不是你的数据。`sleep` 会释放 GIL，所以还没有线程写回，三个线程就都读到了 100，最后 `n` 是 {bare_n}。

    从读取到写回的这几行代码叫作临界区：同一时刻只允许一个线程进入。`Lock`（互斥锁）可以保证这一点。它与 GIL 不同，线程休眠时也不会释放。这样代码就是线程安全的，最后 `n` 是 {locked_n}。代价是时间：用时从 {bare_time} 增加到 {locked_time}。

    所以临界区应当尽量短。假设每个任务另外还要等待 0.2 秒。如果 join 完一个线程才启动下一个，所有工作都成了串行，用时 {joined_time}。如果只给更新加锁，其余的等待可以重叠，用时 {part_time}。
program: |
  import time
  from threading import Thread

  THREADS = 3
  n = 100

  def task():
      global n
      seen = n  # read
      time.sleep(0.1)
      n = seen - 1  # write

  threads = [Thread(target=task)
             for _ in range(THREADS)]
  for t in threads:
      t.start()
  for t in threads:
      t.join()
  print(n)
comments:
  read: {zh: 读取}
  write: {zh: 写回}
  the critical section: {zh: 临界区}
  other waiting: {zh: 其他等待}
  before the next one starts: {zh: 等它结束再启动下一个}
experiment:
  python: "3.13"
  cores: 2
  counters: {n: 100}
  threads:
    - name: task
      count: 3
      steps:
        - python: 2ms
        - {increment: n, by: -1, steps: [sleep: 100ms]}
        - python: 2ms
show: {lanes: [threads, locks], hide: [MainThread], variables: [n], marks: [load, store]}
variants:
  - id: bare
    label: {en: No lock, zh: 不加锁}
    headline:
      en: All three threads read 100, so `n` ends at {bare_n}, not 97.
      zh: 三个线程都读到 100，所以最后 `n` 是 {bare_n}，而不是 97。
  - id: locked
    label: {en: With a Lock, zh: 加锁}
    with: ["threads.task.steps[1]={lock: guard, steps: [{increment: n, by: -1, steps: [sleep: 100ms]}]}"]
    replace:
      - {old: import Thread, new: "import Lock, Thread"}
      - {old: "n = 100\n", new: "n = 100\nlock = Lock()\n"}
      - {old: "    seen = n", new: "    with lock:  # the critical section\n        seen = n"}
      - {old: time.sleep(0.1), new: "    time.sleep(0.1)"}
      - {old: n = seen, new: "    n = seen"}
    headline:
      en: The Lock lets one thread in at a time, so `n` ends at {locked_n}, after {locked_time}.
      zh: Lock 一次只让一个线程进入，最后 `n` 是 {locked_n}，用时 {locked_time}。
  - id: part
    label: {en: Lock only the update, zh: 只给更新加锁}
    like: locked
    with: ["threads.task.steps[0]={io: 200ms}", "threads.task.steps[2]="]
    replace: [&wait {old: "global n\n", new: "global n\n    time.sleep(0.2)  # other waiting\n"}]
    headline:
      en: Only the updates wait for each other, so the tasks take {part_time}.
      zh: 只有更新需要排队，三个任务用时 {part_time}。
  - id: joined
    label: {en: Join each in turn, zh: 逐个 join}
    replace:
      - *wait
      - {old: "for t in threads:\n    t.join()", new: "    t.join()  # before the next one starts"}
    experiment:
      python: "3.13"
      cores: 2
      counters: {n: 100}
      threads:
        - {name: main, steps: [start: first, join: first, start: second, join: second, start: third, join: third]}
        - {name: first, steps: &task [io: 200ms, {increment: n, by: -1, steps: [sleep: 100ms]}]}
        - {name: second, steps: *task}
        - {name: third, steps: *task}
    headline:
      en: Each thread starts when the last one has ended, so the tasks take {joined_time}.
      zh: 上一个线程结束，下一个才启动，三个任务用时 {joined_time}。
beats:
  - id: no-lock
    number: 1
    variant: bare
    show: {lanes: [threads, locks], hide: [MainThread], variables: [n], marks: [load, store], figures: [code]}
    caption:
      en: The GIL does not protect your data. All three threads read 100 and sleep, so `n` ends at {bare_n}, not 97.
      zh: GIL 不保护你的数据。三个线程都读到 100 再休眠，所以最后 `n` 是 {bare_n}，而不是 97。
  - id: lock
    number: 2
    variant: locked
    show: {lanes: [threads, locks], hide: [MainThread], variables: [n], marks: [load, store], figures: [code]}
    caption:
      en: The read and the write are a critical section. A Lock lets one thread in at a time, and `n` ends at {locked_n}.
      zh: 从读取到写回是临界区。Lock 一次只让一个线程进入，最后 `n` 是 {locked_n}。
  - id: price
    variant: bare
    beside: locked
    show: {lanes: [threads, locks], hide: [MainThread]}
    caption:
      en: "The price of a Lock is waiting: the program took {bare_time}, and now takes {locked_time}."
      zh: 加锁的代价是等待：用时从 {bare_time} 增加到 {locked_time}。
  - id: join
    number: 3
    variant: joined
    caption:
      en: Now each task has other waiting too. Running the threads one after another is safe, but takes {joined_time}.
      zh: 现在每个任务还有别的等待。让线程逐个运行是安全的，但用时 {joined_time}。
  - id: short-section
    number: 4
    variant: joined
    beside: part
    show: {lanes: [threads, locks], hide: [MainThread]}
    caption:
      en: "Lock only the critical section, and the other waits overlap: {joined_time} becomes {part_time}."
      zh: 只给临界区加锁，其余的等待就能重叠：用时从 {joined_time} 缩短到 {part_time}。
try:
  - text:
      en: With no lock, set `THREADS` to 10. What is `n` at the end?
      zh: 不加锁，把 `THREADS` 改成 10。最后 `n` 是多少？
    answer:
      en: Still 99. All ten threads read 100, and nine updates are lost.
      zh: 仍然是 99。十个线程都读到 100，有九次更新丢失了。
    with: [THREADS=10]
    claim: last(it.printed) == 99
  - variant: locked
    text:
      en: Keep the Lock, and change the Python version to 3.14t, which has no GIL. Is `n` still right?
      zh: 保留 Lock，把 Python 版本改成没有 GIL 的 3.14t。`n` 还正确吗？
    answer:
      en: Yes. The Lock makes the code thread-safe, with or without a GIL.
      zh: 正确。保证线程安全的是 Lock，与有没有 GIL 无关。
    with: [python=3.14t]
    claim: last(it.printed) == 97
challenges: [lose-update]
figures:
  bare_n: {is: count(last(bare.printed)), label: &n {en: n at the end, zh: n 的最终值}}
  locked_n: {is: count(last(locked.printed)), label: *n}
  bare_time: {is: time(bare.wall_s), label: {en: Time with no lock, zh: 不加锁的用时}}
  locked_time: {is: time(locked.wall_s), label: {en: Time with a Lock, zh: 加锁的用时}}
  part_time: {is: time(part.wall_s), label: {en: Lock only the update, zh: 只给更新加锁}}
  joined_time: {is: time(joined.wall_s), label: {en: One after another, zh: 逐个运行}}
claims:
  - bare_n == 99 && within(bare_time, 0.1, 0.11) && has(bare.findings.lost_update)
  - locked_n == 97 && within(locked_time, 0.3, 0.31) && !has(locked.findings)
  - locked.timeouts == 0
  - last(part.printed) == 97 && within(part_time, 0.5, 0.505)
  - last(joined.printed) == 97 && within(joined_time, 0.9, 0.905)
