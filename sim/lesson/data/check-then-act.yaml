title: {en: "Check, then act", zh: 先检查后执行}
look:
  en: Both threads check the balance before either of them pays.
  zh: 两个线程都检查完了余额，才有一个开始扣款。
question:
  variant: lock-act
  text:
    en: The balance is 100. Two threads each try to take 70 at the same time. A lock guards the subtraction. What is the balance at the end?
    zh: 余额是 100，两个线程同时各取 70，减法操作已经加锁。最后余额是多少？
  choices:
    - text: {en: "30, because the second thread is refused", zh: 30，因为第二个线程会被拒绝}
      why:
        en: It is refused only if it checks after the first has paid. The check is outside the lock, so both threads see 100.
        zh: 只有在第一个线程扣款之后再检查，它才会被拒绝。检查在锁的外面，所以两个线程看到的都是 100。
    - text: {en: "−40, because both threads pay", zh: −40，因为两个线程都扣了款}
      why:
        en: Both pass the check while the balance is still 100. The lock then makes them pay one after the other, but both do pay.
        zh: 余额还是 100 时，两个线程就都通过了检查。锁只是让它们先后扣款，但两笔都会扣。
    - text: {en: "30, because one subtraction is lost", zh: 30，因为有一次减法丢失了}
      why:
        en: That would be a lost update, and the lock does prevent it. Each subtraction is right here. The decision to make it is wrong.
        zh: 那是丢失更新，而这把锁恰好能防止它。这里每次减法都没有算错，错的是“可以扣款”这个判断。
  answer: 1
explanation:
  en: |
    A check tells you what was true when you looked. If another thread can run between the check and the action, it may no longer be true. This kind of race condition is called check-then-act. Here both threads see 100, both pay, and the balance ends at {race_balance}.

    The GIL does not prevent it. A thread releases the GIL whenever it sleeps or does I/O. A thread that only computes can also lose it, at any function call or loop.

    A lock around the action alone does not help: the balance still ends at {act_balance}. The critical section must begin before the check and end after the action. Then the second thread checks only when the first has paid, and {both_balance} is left.

    Look for the same pattern in `if key not in cache`, `if instance is None` and `if not queue.empty()`. Each operation in them is thread-safe, but two thread-safe operations in a row are not one atomic operation.
  zh: |
    检查只能说明检查那一刻的情况。如果在检查和执行之间别的线程有机会运行，检查的结果就可能已经失效。这类竞态条件称为“先检查后执行”（check-then-act）。本例中两个线程都看到 100，都扣了款，最后余额是 {race_balance}。

    GIL 防不住这种错误。线程一休眠或做 I/O 就会释放 GIL；即使只做计算，也可能在任何一次函数调用或循环中失去它。

    只给“执行”加锁没有用，余额仍然是 {act_balance}。临界区必须从检查之前开始，到执行之后结束。这样，第二个线程要等第一个扣完款才能检查，最后剩下 {both_balance}。

    `if key not in cache`、`if instance is None` 和 `if not queue.empty()` 都是同样的模式。其中每个操作单独看都是线程安全的，但两个线程安全的操作连在一起，并不是一个原子操作。
experiment:
  python: "3.13"
  cores: 2
  program: |
    import threading, time

    AMOUNT = 70
    balance = 100

    def withdraw(name):
        global balance
        if balance >= AMOUNT:  # check
            time.sleep(0.003)  # count the money
            balance -= AMOUNT  # act
            print(name, "gets", AMOUNT)
        else:
            print(name, "is refused")

    people = [threading.Thread(target=withdraw,
                               name=name, args=(name,))
              for name in ("Ann", "Bob")]
    for thread in people:
        thread.start()
        time.sleep(0.001)
    for thread in people:
        thread.join()
    print("balance:", balance)
comments:
  check: {zh: 检查}
  count the money: {zh: 点钞}
  act: {zh: 执行}
  one after the other: {zh: 一个结束，再启动下一个}
show: {lanes: [threads, locks], hide: [MainThread], variables: [balance], marks: [load, store], figures: [output]}
variants:
  - id: race
    label: {en: No lock, zh: 不加锁}
    headline:
      en: Both threads pass the check before either pays, so the balance ends at {race_balance}.
      zh: 两个线程都在扣款之前通过了检查，最后余额是 {race_balance}。
  - id: in-turn
    label: {en: One after the other, zh: 依次执行}
    headline:
      en: The second thread checks after the first has paid, and {turn_balance} is left.
      zh: 第一个线程扣款之后，第二个才检查，最后剩下 {turn_balance}。
    replace:
      - {old: "time.sleep(0.001)\nfor thread in people:\n    thread.join()", new: "thread.join()  # one after the other"}
  - id: computing
    label: {en: No sleep, zh: 不休眠}
    headline:
      en: The first thread loses the GIL while it computes, and the balance ends at {computing_balance}.
      zh: 第一个线程在计算途中失去了 GIL，最后余额是 {computing_balance}。
    replace:
      - {old: "import threading, time", new: import threading}
      - {old: "    time.sleep(0.001)\n", new: ""}
      - {old: "AMOUNT = 70\n", new: "AMOUNT = 70\nCOUNT = 300_000\n"}
      - {old: "time.sleep(0.003)  # count the money", new: "n = COUNT\n        while n > 0:  # count the money\n            n -= 1"}
  - id: lock-act
    label: {en: Lock the action, zh: 只给扣款加锁}
    headline:
      en: The check is outside the lock, so the balance still ends at {act_balance}.
      zh: 检查在锁的外面，所以最后余额仍是 {act_balance}。
    replace:
      - {old: "balance = 100\n", new: "balance = 100\nguard = threading.Lock()\n"}
      - {old: "balance -= AMOUNT  # act", new: "with guard:\n            balance -= AMOUNT  # act"}
  - id: lock-both
    label: {en: Lock both, zh: 检查和扣款一起加锁}
    headline:
      en: The check and the action are in one critical section, and {both_balance} is left.
      zh: 检查和扣款在同一个临界区里，最后剩下 {both_balance}。
    replace:
      - {old: "balance = 100\n", new: "balance = 100\nguard = threading.Lock()\n"}
      - {old: "    if balance", new: "    with guard:\n        if balance"}
      - {old: "time.sleep(0.003)", new: "    time.sleep(0.003)"}
      - {old: "balance -=", new: "    balance -="}
      - {old: "print(name", new: "    print(name"}
      - {old: "else:", new: "    else:"}
beats:
  - id: in-turn
    variant: in-turn
    caption:
      en: Ann and Bob each want 70 of the 100. One after the other, all is well. Bob is refused, and {turn_balance} is left.
      zh: 余额 100，Ann 和 Bob 各想取 70。先后来取就没有问题：Bob 被拒绝，剩下 {turn_balance}。
  - id: race
    variant: race
    caption:
      en: Now Bob checks after Ann's check, but before she pays. Both see 100, and the balance falls to {race_balance}. This is a race condition.
      zh: 这次 Bob 检查时，Ann 已经检查过，却还没扣款。两人都看到 100，余额变成了 {race_balance}。这就是竞态条件。
  - id: computing
    variant: computing
    show: {lanes: [gil, threads], hide: [MainThread], variables: [balance], marks: [load, store], figures: [output]}
    caption:
      en: The sleep is not the cause. Ann only computes here, but a context switch lets Bob check too early. The balance is {computing_balance} again.
      zh: 问题不在休眠。这里 Ann 只做计算，但一次上下文切换就让 Bob 提前做了检查，余额又是 {computing_balance}。
  - id: lock-act
    variant: lock-act
    show: {lanes: [threads, locks], hide: [MainThread], variables: [balance], marks: [load, store], figures: [code]}
    caption:
      en: A lock around the subtraction comes too late. Both threads have already decided to pay, so it is still {act_balance}.
      zh: 只给减法加锁为时已晚：两个线程都已决定扣款，结果仍是 {act_balance}。
  - id: lock-both
    variant: lock-both
    show: {lanes: [threads, locks], hide: [MainThread], variables: [balance], marks: [load, store], figures: [code]}
    caption:
      en: Put the check and the action in one critical section. Bob waits for the lock, then sees {both_balance}, and is refused.
      zh: 把检查和扣款放进同一个临界区。Bob 先等锁，随后看到余额是 {both_balance}，于是被拒绝。
try:
  - text:
      en: Set `AMOUNT` to 50. Is the result right now? Is the program right?
      zh: 把 `AMOUNT` 改成 50。结果对了吗？程序对了吗？
    answer:
      en: The result is right, because there is money for both. The race is still there. A test with these numbers would never find it.
      zh: 结果对了，因为钱够两个人取。但竞态仍然存在，用这组数据测试永远发现不了它。
    variant: race
    with: [AMOUNT=50]
    claim: last(it.printed) == 0
  - text:
      en: Set `COUNT` to 1000, so that counting the money is quick. What happens to the bug?
      zh: 把 `COUNT` 改成 1000，让点钞很快完成。错误还会出现吗？
    answer:
      en: It hides. Ann now finishes before she is asked for the GIL. A shorter gap makes the race rare, but only a lock makes it impossible.
      zh: 错误藏起来了：还没有线程来要 GIL，Ann 就做完了。缩短间隙只能让竞态变得罕见，加锁才能杜绝它。
    variant: computing
    with: [COUNT=1000]
    claim: last(it.printed) == 30
  - text:
      en: Give the machine one core. Does the race go away?
      zh: 把核心数改成 1。竞态会消失吗？
    answer:
      en: No. A race needs only concurrency, which means that threads take turns. It does not need them to run in parallel.
      zh: 不会。只要线程并发（交替执行）就可能出现竞态，不需要真正并行。
    variant: race
    with: [cores=1]
    claim: last(it.printed) < 0
challenges: [overdraw, singleton]
figures:
  turn_balance:
    is: count(last(in_turn.printed))
    label: {en: Final balance, zh: 最终余额}
  race_balance:
    is: count(last(race.printed))
    label: {en: Final balance, zh: 最终余额}
  computing_balance:
    is: count(last(computing.printed))
    label: {en: Final balance, zh: 最终余额}
  act_balance:
    is: count(last(lock_act.printed))
    label: {en: Final balance, zh: 最终余额}
  both_balance:
    is: count(last(lock_both.printed))
    label: {en: Final balance, zh: 最终余额}
claims:
  - turn_balance == 30 && says(in_turn.stdout, "Bob is refused")
  - race_balance == 100 - 2*70 && !has(race.findings.lost_update)
  - computing_balance == race_balance && computing.drop_requests > 0
  - act_balance == race_balance
  - both_balance == 30 && says(lock_both.stdout, "Bob is refused")
