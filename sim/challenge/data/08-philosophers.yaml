title: {en: Starve the philosophers, zh: 让哲学家都吃不上饭}
story:
  en: Three philosophers sit at a round table with three forks. Each needs the forks on both sides to eat.
  zh: 三位哲学家围着圆桌，桌上有三把叉子。每个人都要拿到左右两把才能吃饭。
break:
  task:
    en: Make sure that nobody ever eats.
    zh: 让谁都吃不上饭。
  hints:
    - en: Any two of them can manage. The ring needs all three.
      zh: 只有两个人不会死锁，三个人都参与才能形成环路。
    - en: Give each philosopher its first fork and let it think, before any asks for a second.
      zh: 先让每位哲学家都拿到第一把叉子并想一想，再让他们去拿第二把。
mend:
  task:
    en: Change `dine` so that everybody eats, and no two use one fork at once.
    zh: 修改 `dine`，让每个人都吃上饭，而且不会有两个人同时用一把叉子。
  hints:
    - en: Two philosophers take their lower fork first. One does not.
      zh: 有两位哲学家先拿编号小的叉子，有一位却不是。
    - en: Sort the two numbers before you take the forks.
      zh: 拿叉子之前，先把两个编号排好序。
moral:
  en: The same code in every thread can still take locks in different orders. Number the locks, and take the lowest first.
  zh: 即使每个线程运行同样的代码，拿锁的顺序也可能不同。给锁编号，总是先拿编号小的。
python: "3.13"
goal: {ending: deadlock}
code: |
  import threading, time

  forks = [threading.Lock() for _ in range(3)]

  def dine(first, second):
      with forks[first]:
          time.sleep(0)  # think
          with forks[second]:
              eat(first, second)
tests:
  - prints: "[2, 2, 2]"
    code: |
      uses = [0, 0, 0]
      def eat(first, second):
          uses[first] += 1; uses[second] += 1
      a = threading.Thread(target=dine, args=[0, 1], name="north")
      b = threading.Thread(target=dine, args=[1, 2], name="east")
      c = threading.Thread(target=dine, args=[2, 0], name="west")
      a.start(); b.start(); c.start()
      a.join(); b.join(); c.join()
      assert uses == [2, 2, 2], "a fork was shared"
      print(uses)
  - prints: "ate with [0, 2]"
    code: |
      def eat(*pair):
          print("ate with", sorted(pair))
      dine(2, 0)
solution: |
  import threading, time

  forks = [threading.Lock() for _ in range(3)]

  def dine(first, second):
      first, second = sorted([first, second])
      with forks[first]:
          time.sleep(0)  # think
          with forks[second]:
              eat(first, second)
