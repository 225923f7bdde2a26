title: {en: Code that free threading breaks, zh: 自由线程下会出错的代码}
look:
  en: Two threads add to one counter at the same moment, on two cores.
  zh: 两个线程在两个核心上同时给一个计数器加一。
question:
  text:
    en: Two threads each run `hits += 1` many times, with no lock. On Python 3.13 the total is always right. What happens on 3.14t, which has no GIL?
    zh: 两个线程都不加锁，反复执行 `hits += 1`。在 Python 3.13 上，总数总是对的。换到没有 GIL 的 3.14t 上会怎样？
  choices:
    - text: {en: The total is still right, zh: 总数仍然正确}
      why:
        en: 3.14t protects a single read or a single write. But `+=` is a read and then a write, and the other thread can write between them.
        zh: 3.14t 能保证单独一次读或写是安全的。但 `+=` 是先读后写，另一个线程可以在两步之间写入。
    - text: {en: The total is too small, zh: 总数偏小}
      why:
        en: Both threads read the same value, and both write back that value plus one. Two additions then count as one.
        zh: 两个线程读到同一个值，又都把它加一后写回，两次加法只算了一次。
    - text: {en: The interpreter crashes, zh: 解释器崩溃}
      why:
        en: The interpreter keeps its own data safe, with small locks and atomic counts. Only your program's result is wrong.
        zh: 解释器用细粒度的锁和原子计数保护自己的数据。出错的只是你的程序的结果。
  answer: 1
explanation:
  en: |
    `hits += 1` reads, adds and writes. From Python 3.10, the GIL never changes hands between those steps, so this program counts {gil_total}. That is a detail of the interpreter, and not a promise of the language. The program has a race condition, and the GIL hides it.

    Without a GIL, both threads run all the time, and nothing keeps one out of the middle of the other's line. The same program counts {free_total}.

    A lock makes it thread-safe on every Python. But the whole loop is then a critical section, so the threads spend their time passing the lock: {lock_time}. It is better not to share. If each thread counts in a local variable and reports once, the job takes {local_time}.

    One call on a built-in container, such as `list.append`, is still safe in CPython without the GIL, because each container has its own lock. What breaks is code that needs two steps to stay together.
  zh: |
    `hits += 1` 分为读取、相加、写回三步。从 Python 3.10 起，GIL 不会在这三步之间切换，所以这个程序得到 {gil_total}。但这只是解释器的实现细节，语言并没有作出保证。程序里本来就有竞态条件，只是被 GIL 掩盖了。

    没有 GIL 时，两个线程始终在并行执行，一个线程随时可能插到另一个线程的语句中间。同样的程序只得到 {free_total}。

    加锁之后，程序在任何版本的 Python 上都是线程安全的。不过整个循环体都成了临界区，线程的时间都花在争抢锁上，用时 {lock_time}。更好的办法是不共享：每个线程用局部变量计数，最后只汇报一次，用时 {local_time}。

    在没有 GIL 的 CPython 中，对内置容器的单次调用（如 `list.append`）仍然是安全的，因为每个容器都有自己的锁。会出错的，是那些要求两个步骤之间不被打断的代码。
experiment:
  python: 3.14t
  cores: 4
  program: |
    import threading

    ROUNDS = 25_000
    hits = 0
    start = threading.Barrier(2)

    def count():
        global hits
        start.wait()  # begin together
        for _ in range(ROUNDS):
            hits += 1

    pair = [threading.Thread(target=count, name=name)
            for name in ("A", "B")]
    for thread in pair:
        thread.start()
    for thread in pair:
        thread.join()
    print("expected:", 2 * ROUNDS)
    print("counted: ", hits)
comments:
  begin together: {zh: 同时开始}
  no other thread can see it: {zh: 其他线程看不到它}
  one call: {zh: 只有一次调用}
show: {lanes: [threads], hide: [MainThread], variables: [hits], figures: [output]}
variants:
  - id: free
    label: {en: "3.14t, no lock", zh: 3.14t，不加锁}
    headline:
      en: The threads overwrite each other's updates, and count only {free_total}.
      zh: 两个线程互相覆盖对方的更新，只数到 {free_total}。
  - id: gil
    label: {en: "3.13, no lock", zh: 3.13，不加锁}
    headline:
      en: The GIL hides the race, and the threads count all {gil_total}.
      zh: GIL 掩盖了竞态，两个线程数满了 {gil_total}。
    with: [python=3.13]
    show: {lanes: [gil, threads], hide: [MainThread], variables: [hits], figures: [output]}
  - id: lock
    label: {en: "3.14t, with a lock", zh: 3.14t，加锁}
    headline:
      en: With a lock the total is {lock_total}, but it takes {lock_time}.
      zh: 加锁后总数是 {lock_total}，但用时 {lock_time}。
    replace:
      - {old: "hits = 0\n", new: "hits = 0\nguard = threading.Lock()\n"}
      - {old: "hits += 1", new: "with guard:\n            hits += 1"}
    show: {lanes: [threads, locks], hide: [MainThread], variables: [hits], figures: [output]}
  - id: local
    label: {en: "3.14t, nothing shared", zh: 3.14t，各自计数}
    headline:
      en: Each thread counts alone. The total is {local_total}, in {local_time}.
      zh: 每个线程各自计数，总数是 {local_total}，用时 {local_time}。
    replace:
      - {old: "hits = 0", new: "totals = []"}
      - {old: "global hits", new: "mine = 0  # no other thread can see it"}
      - {old: "hits += 1", new: "mine += 1\n    totals.append(mine)  # one call"}
      - {old: ", hits)", new: ", sum(totals))"}
    show: {lanes: [threads], hide: [MainThread], figures: [output]}
  - id: append
    label: {en: "3.14t, list.append", zh: 3.14t，list.append}
    headline:
      en: The list locks itself for each call, so it has all {append_total} items.
      zh: 列表在每次调用时都会给自己加锁，所以 {append_total} 个元素一个不少。
    replace:
      - {old: "hits = 0", new: "hits = []"}
      - {old: "    global hits\n", new: ""}
      - {old: "hits += 1", new: "hits.append(1)  # one call"}
      - {old: ", hits)", new: ", len(hits))"}
    show: {lanes: [threads], hide: [MainThread], figures: [output, code]}
beats:
  - id: gil
    variant: gil
    caption:
      en: On 3.13, one thread runs at a time, and never stops in the middle of `hits += 1`. The total is right, at {gil_total}.
      zh: 在 3.13 上，同一时刻只有一个线程运行，而且不会停在 `hits += 1` 的中途。总数 {gil_total}，完全正确。
  - id: parallel
    variant: free
    caption:
      en: On 3.14t, the same two threads run in parallel. They overwrite each other's updates, and count only {free_total}.
      zh: 在 3.14t 上，同样的两个线程并行执行，互相覆盖对方的更新，只数到 {free_total}。
  - id: lock
    variant: lock
    caption:
      en: A lock makes the code thread-safe, and the total is {lock_total} again. But now the threads wait for each other.
      zh: 加锁后代码是线程安全的，总数又回到 {lock_total}。但两个线程现在要互相等待。
  - id: local
    variant: lock
    beside: local
    show: {lanes: [threads], hide: [MainThread], figures: [output]}
    caption:
      en: It is better to share nothing, and add up at the end. That is also right, and takes {local_time} in place of {lock_time}.
      zh: 更好的办法是不共享，最后再汇总。结果同样正确，用时却从 {lock_time} 降到 {local_time}。
  - id: append
    variant: append
    caption:
      en: Not everything breaks. A single call such as `list.append` locks the list, so all {append_total} items arrive.
      zh: 并非所有代码都会出错。`list.append` 这样的单次调用会给列表加锁，所以 {append_total} 个元素一个不少。
try:
  - text:
      en: Take the 3.13 program, set `ROUNDS` to 500000, and run it on 3.9. Was it ever thread-safe?
      zh: 在 3.13 的程序里把 `ROUNDS` 改成 500000，再换到 3.9 上运行。它真的曾经是线程安全的吗？
    answer:
      en: No. 3.9 has a GIL, but it can switch threads between the read and the write, so it loses updates too.
      zh: 不是。3.9 虽然有 GIL，却可能在读取和写回之间切换线程，所以同样会丢失更新。
    variant: gil
    with: [ROUNDS=500000, python=3.9]
    claim: has(it.findings.lost_update)
  - text:
      en: On 3.14t with no lock, set `ROUNDS` to 10. Would a small test find the bug?
      zh: 在 3.14t 不加锁的程序里，把 `ROUNDS` 改成 10。小规模的测试能发现这个错误吗？
    answer:
      en: No. One thread is done before the other has woken up, so the total is right by luck.
      zh: 不能。一个线程做完时，另一个还没被唤醒，总数只是碰巧正确。
    variant: free
    with: [ROUNDS=10]
    claim: last(it.printed) == 20
challenges: [free-threading, changing-dict]
figures:
  gil_total:
    is: count(last(gil.printed))
    label: {en: Counted, zh: 计数结果}
  free_total:
    is: count(last(free.printed))
    label: {en: Counted, zh: 计数结果}
  lock_total:
    is: count(last(lock.printed))
    label: {en: Counted, zh: 计数结果}
  local_total:
    is: count(last(local.printed))
    label: {en: Counted, zh: 计数结果}
  append_total:
    is: count(last(append.printed))
    label: {en: Items in the list, zh: 列表中的元素数}
  lock_time:
    is: time(lock.wall_s)
    label: {en: With a lock, zh: 加锁}
  local_time:
    is: time(local.wall_s)
    label: {en: Nothing shared, zh: 各自计数}
claims:
  - gil_total == first(gil.printed) && !has(gil.findings.lost_update)
  - free_total < 0.9 * gil_total && has(free.findings.lost_update)
  - lock_total == gil_total && local_total == gil_total && append_total == gil_total
  - local_time < lock_time / 1.5
