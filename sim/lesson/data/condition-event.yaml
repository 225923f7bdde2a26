title: {en: Condition and Event, zh: 条件变量与事件}
look:
  en: The guest waits without using a core, until the cook says that the meal is ready.
  zh: 客人在等待时不占用核心，直到厨师通知饭做好了。
question:
  variant: missed
  text:
    en: The cook calls `notify()` on a Condition. A moment later, the guest calls `wait()` on it. What does the guest do?
    zh: 厨师对一个条件变量调用了 `notify()`。过了一会儿，客人才对它调用 `wait()`。客人会怎样？
  choices:
    - text: {en: It goes on at once, zh: 立即继续执行}
      why:
        en: That is what an Event does, because it keeps a flag. A Condition keeps no record of earlier notifications.
        zh: Event 才会这样，因为它保存着一个标志。条件变量不会记住之前的通知。
    - text: {en: It gets an exception, zh: 抛出异常}
      why:
        en: Python cannot know that no other notification will come, so it sees no error. The call just waits.
        zh: Python 无从知道以后还有没有通知，所以不会报错，只会一直等下去。
    - text: {en: It waits for ever, zh: 永远等下去}
      why:
        en: "`notify()` wakes only a thread that is already waiting. Nobody was, so the notification is lost."
        zh: "`notify()` 只唤醒已经在等待的线程。当时没有线程在等，这次通知就丢失了。"
  answer: 2
explanation:
  en: |
    One thread often has to wait for another. A loop that checks a flag again and again is called busy waiting. Under the GIL it is worse than wasteful, because it takes turns away from the thread that it waits for. The meal takes {busy_time}, against {event_time} with an Event.

    `Event.wait()` blocks: the thread uses no core and does not ask for the GIL. An Event is a flag that stays set, so it does not matter which thread comes first.

    A Condition has no flag. `notify()` wakes a thread that is waiting now, and otherwise does nothing. So keep the real state in a variable, and check it under the Condition's lock. `wait()` releases that lock while it blocks, and takes it again before it returns.

    Always check with `while`, not `if`. Between the notification and the return from `wait()`, another thread may have taken what you were waiting for. For the producer-consumer problem, `queue.Queue` does all of this for you.
  zh: |
    一个线程常常需要等待另一个线程，这就是线程同步。用循环反复检查标志叫作忙等待。在 GIL 下，忙等待不只是浪费 CPU，还会抢走被等线程的运行时间：做好这顿饭要 {busy_time}，而改用 Event 只要 {event_time}。

    `Event.wait()` 会让线程阻塞，既不占用核心，也不申请 GIL。Event 是一个置位后就一直保持的标志，所以哪个线程先到都没有关系。

    条件变量（Condition）没有这样的标志。`notify()` 只唤醒此刻正在等待的线程，没有线程在等就什么也不做。因此要把真正的状态存放在变量里，并在持有条件变量的锁时检查它。`wait()` 在阻塞期间会释放这把锁，返回之前再重新获取。

    检查条件一定要用 `while`，不要用 `if`：从收到通知到 `wait()` 返回的这段时间里，你等的东西可能已经被别的线程取走了。对于生产者-消费者问题，`queue.Queue` 已经把这些都做好了。
experiment:
  python: "3.13"
  cores: 2
  program: |
    import threading

    COUNT = 600_000
    ready = threading.Event()

    def cook():
        n = COUNT
        while n > 0:  # cook the meal
            n -= 1
        ready.set()

    def guest():
        ready.wait()
        print("the guest eats")

    threading.Thread(target=guest, name="guest").start()
    threading.Thread(target=cook, name="cook").start()
comments:
  cook the meal: {zh: 做饭}
  busy waiting: {zh: 忙等待}
  the guest is late: {zh: 客人来晚了}
show: {lanes: [threads], hide: [MainThread], figures: [output]}
variants:
  - id: event
    label: {en: An Event, zh: 事件（Event）}
    headline:
      en: The guest blocks until the Event is set, so the cook is done in {event_time}.
      zh: 客人一直阻塞到事件被置位，所以厨师 {event_time} 就做完了。
  - id: busy
    label: {en: Busy waiting, zh: 忙等待}
    headline:
      en: The guest's loop takes the GIL from the cook, so the meal takes {busy_time}.
      zh: 客人的循环不断从厨师手里抢走 GIL，这顿饭用了 {busy_time}。
    replace:
      - {old: "ready.wait()", new: "while not ready.is_set():  # busy waiting\n        pass"}
  - id: missed
    label: {en: A missed notification, zh: 错过通知}
    headline:
      en: The cook notifies before the guest waits, so the guest waits for ever.
      zh: 厨师发出通知时客人还没开始等，于是客人永远等了下去。
    program: |
      import threading, time

      LATE_MS = 4
      meals = []
      ready = threading.Condition()

      def cook():
          time.sleep(0.002)  # cook the meal
          with ready:
              meals.append("rice")
              ready.notify()
          print("the cook has called notify()")

      def guest():
          time.sleep(LATE_MS / 1000)  # the guest is late
          print("the guest arrives")
          with ready:
              ready.wait()
              print("the guest eats", meals.pop())

      threading.Thread(target=guest, name="guest").start()
      threading.Thread(target=cook, name="cook").start()
    show: {lanes: [threads], hide: [MainThread], variables: [meals], marks: [findings], figures: [output]}
  - id: checked
    label: {en: "Check, then wait", zh: 先看条件再等待}
    headline:
      en: The guest sees that a meal is there, and does not wait at all.
      zh: 客人看到饭已经做好，就不再等待。
    like: missed
    replace:
      - {old: "ready.wait()", new: "while not meals:\n            ready.wait()"}
    show: {lanes: [threads], hide: [MainThread], variables: [meals], figures: [output, code]}
  - id: with-if
    label: {en: "Two guests, with if", zh: 两位客人，用 if}
    headline:
      en: Both guests wake for one meal, and the second finds the list empty.
      zh: 一份饭唤醒了两位客人，后到的那位发现列表是空的。
    program: |
      import threading, time

      meals = []
      ready = threading.Condition()

      def cook():
          for meal in ("rice", "soup"):
              time.sleep(0.002)  # cook the meal
              with ready:
                  meals.append(meal)
                  ready.notify_all()

      def guest(name):
          with ready:
              if not meals:
                  ready.wait()
              print(name, "gets", meals.pop() if meals
                    else "NOTHING")

      for name in ("Ann", "Bob"):
          threading.Thread(target=guest, name=name,
                           args=(name,)).start()
      threading.Thread(target=cook, name="cook").start()
    show: {lanes: [threads], hide: [MainThread], variables: [meals], figures: [output, code]}
  - id: with-while
    label: {en: "Two guests, with while", zh: 两位客人，用 while}
    headline:
      en: The second guest checks again, finds no meal, and waits for the next one.
      zh: 后到的客人重新检查，发现没有饭，就继续等下一份。
    like: with-if
    replace:
      - {old: "if not meals", new: "while not meals"}
    show: {lanes: [threads], hide: [MainThread], variables: [meals], figures: [output, code]}
beats:
  - id: busy
    variant: busy
    show: {lanes: [gil, threads], hide: [MainThread], figures: [code]}
    caption:
      en: The guest checks a flag in a loop. This busy waiting keeps taking the GIL from the cook, so the meal takes {busy_time}.
      zh: 客人用循环反复检查标志。这种忙等待不断从厨师手里抢走 GIL，这顿饭用了 {busy_time}。
  - id: event
    variant: busy
    beside: event
    show: {lanes: [threads], hide: [MainThread]}
    caption:
      en: With an Event, the guest blocks and leaves the GIL to the cook. The meal takes {event_time} in place of {busy_time}.
      zh: 改用 Event，客人进入阻塞状态，把 GIL 留给厨师。用时从 {busy_time} 降到 {event_time}。
  - id: missed
    variant: missed
    caption:
      en: A Condition remembers nothing. The cook notifies before the guest waits, so the guest waits for ever, although the meal is there.
      zh: 条件变量不会记住通知。厨师通知在先，客人等待在后，饭明明做好了，客人却永远等了下去。
  - id: checked
    variant: checked
    caption:
      en: So look at the real state first, and wait only if you must. The late guest sees the meal, and eats.
      zh: 所以要先看真正的状态，必要时才等待。来晚的客人看到饭已做好，直接就吃。
  - id: with-if
    variant: with-if
    caption:
      en: One meal wakes two guests. Each checked only once, with `if`, so the slower one goes on and gets nothing.
      zh: 一份饭唤醒了两位客人。他们都只用 `if` 检查过一次，慢的那位继续往下执行，却什么也没拿到。
  - id: with-while
    variant: with-while
    caption:
      en: With `while`, a woken guest checks again. The slower one goes back to waiting, and gets the second meal.
      zh: 改用 `while`，客人被唤醒后会重新检查。慢的那位继续等待，拿到了第二份饭。
try:
  - text: {en: "Set `LATE_MS` to 0. Does the guest eat?", zh: 把 `LATE_MS` 改成 0。客人吃得上饭吗？}
    answer:
      en: Yes, because it is already waiting when the cook notifies. The result depends on which thread comes first, so this is a race condition.
      zh: 吃得上，因为厨师通知时客人已经在等了。结果取决于哪个线程先到，这正是竞态条件。
    variant: missed
    with: [LATE_MS=0]
    claim: says(it.stdout, "eats rice")
  - text:
      en: Run the busy waiting on 3.14t, which has no GIL. Is it harmless there?
      zh: 在没有 GIL 的 3.14t 上运行忙等待。它就没有害处了吗？
    answer:
      en: The cook is no longer slowed, but the guest fills a whole core with useless work.
      zh: 厨师不再被拖慢，但客人白白占满了一个核心。
    variant: busy
    with: [python=3.14t]
    claim: it.cores_busy > 1.8 && it.wall_s < 0.7 * busy_time
challenges: [miss-notification, stolen-item]
figures:
  busy_time:
    is: time(busy.wall_s)
    label: {en: Busy waiting, zh: 忙等待}
  event_time:
    is: time(event.wall_s)
    label: {en: With an Event, zh: 使用 Event}
claims:
  - busy_time > 1.6 * event_time && event.threads.guest.cpu_s < 0.001
  - has(missed.findings.deadlock) && says(missed.stdout, "notify") && !says(missed.stdout, "eats")
  - says(checked.stdout, "eats rice") && !has(checked.findings)
  - says(with_if.stdout, "NOTHING") && !says(with_if.stdout, "soup")
  - says(with_while.stdout, "rice") && says(with_while.stdout, "soup") && !says(with_while.stdout, "NOTHING")
