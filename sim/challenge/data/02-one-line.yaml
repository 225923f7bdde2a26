title: {en: Split one line, zh: 拆开一行代码}
story:
  en: "`hits += pages` is one line, so it looks like one step. This server runs Python 3.9."
  zh: "`hits += pages` 只有一行，看上去就是一步。这台服务器用的是 Python 3.9。"
break:
  task:
    en: Make the counter miss a visit. Whole lines will not do it.
    zh: 让计数器漏掉一次访问。只按整行执行是办不到的。
  hints:
    - en: The line is four instructions. One reads `hits`, and a later one writes it.
      zh: 这一行是四条指令：其中一条读取 `hits`，后面的一条才写回。
    - en: Step `phone` by instruction until it has done `LOAD_GLOBAL hits`. Then let `laptop` run on.
      zh: 让 `phone` 逐条指令执行，直到做完 `LOAD_GLOBAL hits`，然后让 `laptop` 一直运行下去。
mend:
  task:
    en: Change `visit` so that every visit is counted.
    zh: 修改 `visit`，让每次访问都被计入。
  hints:
    - en: However you write the sum, it is still a read and then a write.
      zh: 这个加法不管怎么写，都是先读后写。
    - en: Both threads must use the same lock, so make it outside the function.
      zh: 两个线程必须用同一把锁，所以要在函数外面创建它。
moral:
  en: Threads switch between instructions, not between lines. A short line is not an atomic one.
  zh: 线程是在指令之间切换的，而不是在行与行之间。代码短，不等于它是原子操作。
python: "3.9"
goal: {ending: raised, exception: AssertionError}
code: |
  import threading

  hits = 0

  def visit(pages):
      global hits
      hits += pages
tests:
  - prints: "hits: 2"
    code: |
      a = threading.Thread(target=visit, args=[1], name="phone")
      b = threading.Thread(target=visit, args=[1], name="laptop")
      a.start(); b.start()
      a.join(); b.join()
      assert hits == 2, f"only {hits} counted"
      print("hits:", hits)
  - prints: "hits: 12"
    code: |
      visit(5)
      assert hits == 5, f"{hits} counted"
      visit(7)
      print("hits:", hits)
solution: |
  import threading

  hits = 0
  lock = threading.Lock()

  def visit(pages):
      global hits
      with lock:
          hits += pages
