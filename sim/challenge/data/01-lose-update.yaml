title: {en: Lose an update, zh: 丢失一次更新}
story:
  en: Two deposits arrive at the same time. The balance should go from 100 to 130.
  zh: 两笔存款同时到账，余额本该从 100 变成 130。
break:
  task:
    en: Make one deposit disappear, so that the `assert` fails.
    zh: 让其中一笔存款凭空消失，使 `assert` 失败。
  hints:
    - en: Each thread copies the balance into `seen`. What if both do that before either writes?
      zh: 每个线程都先把余额读到 `seen`。如果两个线程都读完了，却还没有谁写回去呢？
    - en: Step `salary` until it is past its sleep. Do the same with `refund`. Then let every thread run on.
      zh: 让 `salary` 逐行执行，直到越过休眠那一行，再让 `refund` 也这样做，然后让每个线程一直运行下去。
mend:
  task:
    en: Change `deposit` so that no schedule loses money.
    zh: 修改 `deposit`，让任何调度都不会弄丢钱。
  hints:
    - en: Removing the sleep only makes the gap shorter. No other thread may come between the read and the write.
      zh: 去掉休眠只是让空隙变短。读和写之间不能让别的线程插进来。
    - en: Make one `lock = threading.Lock()` at the top. Put the read and the write inside `with lock:`.
      zh: 在开头创建一个 `lock = threading.Lock()`，把读和写都放进 `with lock:` 里。
moral:
  en: The GIL protects the interpreter, not your data. A read and the write that depends on it belong under one lock.
  zh: GIL 保护的是解释器，不是你的数据。一次读取和依赖它的写入，应当放在同一把锁里。
python: "3.13"
goal: {ending: raised, exception: AssertionError}
code: |
  import threading, time

  balance = 100

  def deposit(amount):
      global balance
      seen = balance
      time.sleep(0.001)  # ask the bank
      balance = seen + amount
tests:
  - prints: "balance: 130"
    code: |
      a = threading.Thread(target=deposit, args=[10], name="salary")
      b = threading.Thread(target=deposit, args=[20], name="refund")
      a.start(); b.start()
      a.join(); b.join()
      assert balance == 130, f"the balance is {balance}"
      print("balance:", balance)
  - prints: "balance: 152"
    code: |
      deposit(7)
      assert balance == 107, f"the balance is {balance}"
      deposit(45)
      print("balance:", balance)
solution: |
  import threading, time

  balance = 100
  lock = threading.Lock()

  def deposit(amount):
      global balance
      with lock:
          seen = balance
          time.sleep(0.001)  # ask the bank
          balance = seen + amount
