title: {en: Take the GIL away, zh: 去掉 GIL}
story:
  en: This ticket machine has never failed on Python 3.13. Now it moves to 3.14t, which has no GIL.
  zh: 这台取号机在 Python 3.13 上从没出过错。现在它要迁到没有 GIL 的 3.14t 上。
break:
  task:
    en: Give two customers the same ticket. Try on 3.13 first, and see what stops you.
    zh: 让两位顾客拿到同一个号。先在 3.13 上试试，看看是什么拦住了你。
  hints:
    - en: On 3.13 there is no check point between the two lines, so no schedule can do it. Change to 3.14t.
      zh: 在 3.13 上，这两行之间没有检查点，任何调度都办不到。换到 3.14t 吧。
    - en: Step both threads past `last += 1`, before either returns.
      zh: 让两个线程都执行完 `last += 1`，再让它们返回。
mend:
  task:
    en: Change `take_ticket` so that it needs no GIL.
    zh: 修改 `take_ticket`，让它不再依赖 GIL。
  hints:
    - en: There are two races. One is inside `last += 1`. Where is `last` read again?
      zh: 这里有两处竞态。一处在 `last += 1` 内部，还有哪里又读了一次 `last`？
    - en: Put the `return` under the lock too.
      zh: 把 `return` 也放进锁里。
moral:
  en: The program was always wrong. On 3.13 no check point happened to fall in the gap, and Python never promised that.
  zh: 这个程序一直都是错的。只是在 3.13 上碰巧没有检查点落在空隙里，而 Python 从未对此作过保证。
python: "3.13"
goal: {ending: raised, exception: AssertionError, python: 3.14t}
code: |
  import threading

  last = 0

  def take_ticket():
      global last
      last += 1
      return last
tests:
  - prints: "[1, 2]"
    code: |
      tickets = []
      def queue_up():
          tickets.append(take_ticket())
      a = threading.Thread(target=queue_up, name="left")
      b = threading.Thread(target=queue_up, name="right")
      a.start(); b.start()
      a.join(); b.join()
      assert sorted(tickets) == [1, 2], tickets
      print(sorted(tickets))
  - prints: "1 2 3"
    code: |
      print(take_ticket(), take_ticket(), take_ticket())
solution: |
  import threading

  last = 0
  lock = threading.Lock()

  def take_ticket():
      global last
      with lock:
          last += 1
          return last
