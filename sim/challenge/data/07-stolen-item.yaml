title: {en: Wake up to nothing, zh: 醒来却扑了空}
story:
  en: Two cooks wait for orders. A cook that finds none waits until it is notified, and then takes one.
  zh: 两位厨师在等订单。没有订单时厨师就等着，收到通知后再去取一张。
break:
  task:
    en: Make a cook take an order from an empty list.
    zh: 让一位厨师从空列表里取订单。
  hints:
    - en: A thread that is woken must still get the lock. Another may get it first.
      zh: 被唤醒的线程还得重新拿到锁，而别的线程可能抢先一步。
    - en: Let `cook-1` wait. Step `waiter` until it enters `put` for the second time. Let `cook-2` take the first order, and then go back to `cook-1`.
      zh: 先让 `cook-1` 进入等待，让 `waiter` 执行到第二次进入 `put`，让 `cook-2` 取走第一张订单，再回到 `cook-1`。
mend:
  task:
    en: Change `take` so that each cook gets exactly one order.
    zh: 修改 `take`，让每位厨师恰好拿到一张订单。
  hints:
    - en: What was true at the notification may be false when `wait` returns.
      zh: 发出通知时成立的事，到 `wait` 返回时可能已经不成立了。
    - en: One word is enough. Change `if` to `while`.
      zh: 改一个词就够了：把 `if` 换成 `while`。
moral:
  en: After `wait`, test the condition again. That is why `wait` always stands in a `while` loop.
  zh: "`wait` 返回后要重新检查条件。所以 `wait` 总是写在 `while` 循环里。"
python: "3.13"
goal: {ending: raised, exception: IndexError}
code: |
  import threading

  orders = []
  changed = threading.Condition()

  def take():
      with changed:
          if not orders:
              changed.wait()
          return orders.pop(0)

  def put(order):
      with changed:
          orders.append(order)
          changed.notify()
tests:
  - prints: "['rice', 'soup']"
    code: |
      cooked = []
      def cook():
          cooked.append(take())
      def serve():
          put("soup")
          put("rice")
      a = threading.Thread(target=cook, name="cook-1")
      b = threading.Thread(target=cook, name="cook-2")
      c = threading.Thread(target=serve, name="waiter")
      a.start(); b.start(); c.start()
      a.join(); b.join(); c.join()
      print(sorted(cooked))
  - prints: "tea cake"
    code: |
      put("tea"); put("cake")
      print(take(), take())
solution: |
  import threading

  orders = []
  changed = threading.Condition()

  def take():
      with changed:
          while not orders:
              changed.wait()
          return orders.pop(0)

  def put(order):
      with changed:
          orders.append(order)
          changed.notify()
