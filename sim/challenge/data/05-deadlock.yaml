title: {en: Deadlock two locks, zh: 用两把锁制造死锁}
story:
  en: Each account has its own lock, and a transfer takes both. One thread saves while another spends.
  zh: 每个账户各有一把锁，转账时两把都要拿。一个线程在存钱，另一个在取钱。
break:
  task:
    en: Make both threads wait for ever.
    zh: 让两个线程永远等下去。
  hints:
    - en: Which lock does each function take first?
      zh: 两个函数各自先拿哪一把锁？
    - en: Step `saver` past its `print`, and then `spender`. Then let each ask for its second lock.
      zh: 先让 `saver` 执行完它的 `print`，再让 `spender` 也这样做，然后让它们各自去拿第二把锁。
mend:
  task:
    en: Change the code so that it never deadlocks, and never loses money.
    zh: 修改代码，让它既不会死锁，也不会弄丢钱。
  hints:
    - en: Without the locks, an update can be lost. Keep them.
      zh: 没有锁就可能丢失更新，所以锁要留着。
    - en: Take the two locks in the same order in both functions.
      zh: 让两个函数按相同的顺序拿这两把锁。
moral:
  en: A deadlock needs a ring of waits. If every thread takes its locks in one order, no ring can form.
  zh: 循环等待是死锁的必要条件。只要所有线程都按同一顺序拿锁，就不会形成环路。
python: "3.13"
goal: {ending: deadlock}
code: |
  import threading

  cash, savings = 100, 100
  cash_lock = threading.Lock()
  savings_lock = threading.Lock()

  def save(amount):
      with cash_lock:
          print("saving")
          with savings_lock:
              move(amount)

  def spend(amount):
      with savings_lock:
          print("spending")
          with cash_lock:
              move(-amount)
tests:
  - prints: "80 120"
    code: |
      def move(amount):
          global cash, savings
          cash, savings = cash - amount, savings + amount
      a = threading.Thread(target=save, args=[30], name="saver")
      b = threading.Thread(target=spend, args=[10], name="spender")
      a.start(); b.start()
      a.join(); b.join()
      assert (cash, savings) == (80, 120)
      print(cash, savings)
  - prints: "[7, -45]"
    code: |
      moves = []
      move = moves.append
      save(7); spend(45)
      print(moves)
solution: |
  import threading

  cash, savings = 100, 100
  cash_lock = threading.Lock()
  savings_lock = threading.Lock()

  def save(amount):
      with cash_lock:
          print("saving")
          with savings_lock:
              move(amount)

  def spend(amount):
      with cash_lock:
          print("spending")
          with savings_lock:
              move(-amount)
