title: {en: Overdraw the account, zh: 让账户透支}
story:
  en: The bank checks the balance before it pays, and it pays under a lock. There is money for only one of two bills.
  zh: 银行付款前会先查余额，付款时还加了锁。账上的钱只够付两张账单中的一张。
break:
  task:
    en: Get both bills paid, so that the balance falls below zero.
    zh: 让两张账单都付出去，使余额变成负数。
  hints:
    - en: The lock covers the payment. Does it cover the check?
      zh: 锁保护了付款，那它保护检查了吗？
    - en: Step `rent` past the `if` and into `pay`. Then let `power` run on.
      zh: 让 `rent` 通过 `if` 并进入 `pay`，然后让 `power` 一直运行下去。
mend:
  task:
    en: Change the code so that a bill is paid if there is money for it, and never otherwise.
    zh: 修改代码：钱够就付，钱不够绝不付。
  hints:
    - en: What the check found must still be true when the money is taken.
      zh: 扣钱的时候，先前检查的结果必须仍然成立。
    - en: Move `with lock:` from `pay` to around the `if`. A thread that takes one `Lock` twice waits for itself.
      zh: 把 `with lock:` 从 `pay` 里移到 `if` 外面。同一个线程两次获取同一把 `Lock`，就会自己等自己。
moral:
  en: A check and the act that relies on it are one step. A lock around only the act protects too little.
  zh: 检查和依赖它的操作是一个整体。只给操作加锁，保护得还不够。
python: "3.13"
goal: {ending: raised, exception: AssertionError}
code: |
  import threading

  balance = 100
  lock = threading.Lock()

  def pay(amount):
      global balance
      with lock:
          balance -= amount

  def withdraw(amount):
      if balance >= amount:
          pay(amount)
tests:
  - prints: "balance: 30"
    code: |
      a = threading.Thread(target=withdraw, args=[70], name="rent")
      b = threading.Thread(target=withdraw, args=[70], name="power")
      a.start(); b.start()
      a.join(); b.join()
      assert balance == 30, f"the balance is {balance}"
      print("balance:", balance)
  - prints: "balance: 5"
    code: |
      withdraw(35); withdraw(45); withdraw(60)
      assert balance == 20, f"the balance is {balance}"
      withdraw(15)
      print("balance:", balance)
solution: |
  import threading

  balance = 100
  lock = threading.Lock()

  def pay(amount):
      global balance
      balance -= amount

  def withdraw(amount):
      with lock:
          if balance >= amount:
              pay(amount)
