title: {en: Change a dict under a loop, zh: 在遍历途中改动字典}
story:
  en: One thread adds up the scores, and only reads. Another adds a team, in one atomic step.
  zh: 一个线程在累加分数，只读不写。另一个线程添加一支队伍，而且是一步完成的原子操作。
break:
  task:
    en: Make the thread that only reads crash.
    zh: 让那个只读的线程崩溃。
  hints:
    - en: A loop over a dict is many steps, and the dict must keep its size through all of them.
      zh: 遍历字典要分很多步，这期间字典的大小不能变。
    - en: Step `report` through one round of its loop. Then let `signup` run on.
      zh: 让 `report` 执行完一轮循环，然后让 `signup` 一直运行下去。
mend:
  task:
    en: Change the code so that `total` never crashes, and is right for the moment before or after the new team.
    zh: 修改代码，让 `total` 不再崩溃，而且结果正好是新队伍加入之前或之后的总分。
  hints:
    - en: A lock helps only if the reader and the writer both take it.
      zh: 只有读的一方和写的一方都去拿锁，锁才有用。
    - en: Or loop over a copy that no other thread has, such as `scores.copy()`.
      zh: 也可以遍历一份别的线程碰不到的副本，例如 `scores.copy()`。
moral:
  en: Each operation on a dict is safe by itself. A loop over it is not one operation, so even a reader needs a lock or a copy.
  zh: 字典的每个操作单独看都是安全的，但遍历不是一个操作，所以即使只读，也需要锁或者副本。
python: "3.13"
goal: {ending: raised, exception: RuntimeError}
code: |
  import threading

  scores = {"red": 1, "blue": 2}

  def total():
      result = 0
      for team in scores:
          result += scores[team]
      return result

  def add(team, score):
      scores[team] = score
tests:
  - prints: "total: 7"
    code: |
      def report():
          assert total() in (3, 7)
      a = threading.Thread(target=report, name="report")
      b = threading.Thread(target=add, args=["green", 4], name="signup")
      a.start(); b.start()
      a.join(); b.join()
      print("total:", total())
  - prints: "total: 48"
    code: |
      assert total() == 3
      add("gold", 45)
      print("total:", total())
solution: |
  import threading

  scores = {"red": 1, "blue": 2}

  def total():
      result = 0
      for team in scores.copy():
          result += scores[team]
      return result

  def add(team, score):
      scores[team] = score
