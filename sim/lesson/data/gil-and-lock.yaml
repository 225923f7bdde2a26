title: {en: The GIL is not your lock, zh: GIL 不是你的锁}
look:
  en: All three threads read 100 and sleep together, so all three write 99.
  zh: 三个线程都读到 100，然后一起休眠，于是都写回了 99。
question:
  text:
    en: Three threads each read `n = 100`, sleep 0.1 s, and write back one less. There is no Lock. What is n at the end?
    zh: 三个线程各自读取 `n = 100`，休眠 0.1 秒，再写回减一后的值。没有加锁。最后 n 是多少？
  choices:
    - {en: "97", zh: "97"}
    - {en: "98", zh: "98"}
    - {en: "99", zh: "99"}
  answer: 2
python: |
  n = 100

  def task():
      global n
      # with lock:
      seen = n
      time.sleep(0.1)
      n = seen - 1

  for _ in range(3):
      Thread(target=task).start()
explanation:
  en: |
    The GIL protects the interpreter's data, not yours. `sleep` releases it, so all three threads read 100 before any of them writes. The result is {bare_n}, after {bare_time}.

    A `Lock` stays held through the sleep. The result is {locked_n}, after {locked_time}: right, and slower. The threads that wait for it sleep on that lock, and do not keep waking to fight for the GIL.

    Joining each thread before starting the next is also right, but puts everything in single file. Give each task 0.2 s of other waiting, and joining takes {joined_time}, while locking only the part that needs it takes {part_time}.
  zh: |
    GIL 保护的是解释器的数据，而不是你的数据。`sleep` 会释放 GIL，所以在任何一个线程写回之前，三个线程都已读到 100。结果是 {bare_n}，用时 {bare_time}。

    `Lock` 在休眠期间仍然被持有。结果是 {locked_n}，用时 {locked_time}：正确，但更慢。等这把锁的线程就睡在锁上，不会反复醒来争夺 GIL。

    先 join 一个线程再启动下一个，结果同样正确，但这让所有工作都排成了一队。给每个任务再加 0.2 秒别的等待，逐个 join 要用 {joined_time}，而只锁住必要的部分只要 {part_time}。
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
variants:
  - id: bare
    label: {en: No lock, zh: 不加锁}
  - id: locked
    label: {en: With a Lock, zh: 加锁}
    with: ["threads.task.steps[1]={lock: guard, steps: [{increment: n, by: -1, steps: [sleep: 100ms]}]}"]
  - id: part
    label: {en: Lock a part, zh: 只锁一部分}
    like: locked
    with: ["threads.task.steps[0]={io: 200ms}", "threads.task.steps[2]="]
  - id: joined
    label: {en: Join the whole, zh: 逐个 join}
    experiment:
      python: "3.13"
      cores: 2
      counters: {n: 100}
      threads:
        - {name: main, steps: [start: first, join: first, start: second, join: second, start: third, join: third]}
        - {name: first, steps: &task [io: 200ms, {increment: n, by: -1, steps: [sleep: 100ms]}]}
        - {name: second, steps: *task}
        - {name: third, steps: *task}
beats:
  - variant: bare
    caption:
      en: With no Lock the sleeps overlap. n is {bare_n}, after {bare_time}.
      zh: 不加锁时，休眠相互重叠。n 是 {bare_n}，用时 {bare_time}。
  - variant: locked
    caption:
      en: With a Lock they go one by one. n is {locked_n}, after {locked_time}.
      zh: 加锁之后，它们逐个进行。n 是 {locked_n}，用时 {locked_time}。
  - variant: joined
    caption:
      en: Joining each thread in turn lines up all their other work too, and takes {joined_time}.
      zh: 逐个 join 会让其余的工作也排起队来，用时 {joined_time}。
  - variant: part
    caption:
      en: Locking only the update lets the rest overlap, and takes {part_time}.
      zh: 只锁住更新的那一段，其余部分仍可重叠，用时 {part_time}。
figures:
  bare_n: count(bare.counters.n)
  bare_time: time(bare.wall_s)
  locked_n: count(locked.counters.n)
  locked_time: time(locked.wall_s)
  part_time: time(part.wall_s)
  joined_time: time(joined.wall_s)
claims:
  - bare_n == 99 && within(bare_time, 0.1, 0.11) && has(bare.findings.lost_update)
  - locked_n == 97 && within(locked_time, 0.3, 0.31) && !has(locked.findings)
  - locked.timeouts == 0 && locked.acquires < 12
  - part.counters.n == 97 && within(part_time, 0.5, 0.505)
  - joined.counters.n == 97 && within(joined_time, 0.9, 0.905)
