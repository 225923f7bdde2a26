title: {en: Starvation, zh: 饥饿}
look:
  en: Two computing threads pass the GIL back and forth, while a third, which asked first, keeps waiting.
  zh: 两个计算线程把 GIL 传来传去，而更早提出申请的第三个线程却一直在等。
question:
  text:
    en: Two threads compute, in turns of 5 ms. A third wakes from a short sleep. How long may it have to wait for the GIL?
    zh: 两个线程在做计算，每轮 5 ms。第三个线程从短暂的休眠中醒来，它最久可能要等多长时间才能拿到 GIL？
  choices:
    - text: {en: "5 ms, one switch interval", zh: 5 ms，即一个切换间隔}
      why:
        en: After 5 ms a waiter may ask for a release. But nothing says that the GIL then goes to the thread that has waited longest.
        zh: 等满 5 ms 只是可以请求释放，并不能保证 GIL 会交给等得最久的线程。
    - text: {en: Hundreds of milliseconds, zh: 几百毫秒}
      why:
        en: The GIL has no queue, so the other two can pass it between them many times.
        zh: GIL 没有先来先服务的队列，另外两个线程可以把它来回传很多次。
    - text: {en: "10 ms, one turn for each of the others", zh: 10 ms，另外两个线程各运行一轮}
      why:
        en: That would be round-robin scheduling. The GIL does not keep track of whose turn it is.
        zh: 那是时间片轮转调度。GIL 并不记录该轮到谁。
  answer: 1
explanation:
  en: |
    The GIL is not fair. A drop request makes the holder release it, but does not say who is next. That is left to the operating system. A thread that is ready, but is passed over again and again, is said to starve.

    On Linux, the thread that has just asked is often not yet asleep again when the release comes. It then takes the GIL ahead of an older waiter, and the same two threads swap many times. The longest wait here is {worst}, against {one_hog_worst} beside a single computing thread.

    That order of events was recorded on real CPython. That this race causes it is an inference, and how often it happens differs much between machines. Where waiters are woken strictly in order, as in the model of a 2009 Mac, the longest wait is {mac_worst}.
  zh: |
    GIL 不是公平锁。释放请求只能让持有者释放 GIL，却不指定下一个是谁，这由操作系统决定。一个线程明明可以运行，却一次次被别的线程抢先，这种现象叫作饥饿。

    在 Linux 上，刚发出请求的线程往往还没来得及重新阻塞，GIL 就释放了，于是它抢在等得更久的线程前面拿到 GIL，同样的两个线程就这样反复交替。本例中最长等了 {worst}，而只有一个计算线程时是 {one_hog_worst}。

    这样的事件顺序是在真实的 CPython 上记录到的；至于起因是这场竞争，则属于推断，发生的频率也因机器而异。如果严格按先后顺序唤醒，例如在 2009 年 Mac 的模型里，最长只等 {mac_worst}。
experiment:
  python: "3.13"
  cores: 2
  duration: 5s
  threads:
    - {name: crunch, count: 2, steps: [python: forever]}
    - name: sleeper
      steps:
        - {repeat: forever, steps: [sleep: 1ms]}
program: |
  import threading, time

  THREADS = 2

  def crunch():  # CPU-bound
      while True:
          n = 1_000_000
          while n > 0:
              n -= 1

  def sleeper():
      while True:
          time.sleep(0.001)  # then needs the GIL again

  threading.Thread(target=sleeper, name="sleeper").start()
  for i in range(THREADS):
      threading.Thread(target=crunch,
                       name=f"crunch-{i + 1}").start()
comments:
  CPU-bound: {zh: 计算密集型}
  then needs the GIL again: {zh: 醒来后要重新获取 GIL}
show: {lanes: [gil, threads], hide: [MainThread], marks: [findings]}
variants:
  - id: linux
    label: {en: Two computing threads, zh: 两个计算线程}
    headline:
      en: Two threads pass the GIL between them, and the sleeper waits up to {worst}.
      zh: 两个线程把 GIL 传来传去，休眠线程最长等了 {worst}。
    program_with: [duration=500ms, seed=6]
    view: {at: starvation, before: 20ms, after: 20ms}
  - id: one-hog
    label: {en: One computing thread, zh: 一个计算线程}
    headline:
      en: The sleeper is the only waiter, so it waits {one_hog_worst} at most.
      zh: 只有休眠线程在等 GIL，所以它最多等 {one_hog_worst}。
    with: [THREADS=1, threads.crunch.count=1, duration=120ms]
    show: {lanes: [gil, threads], hide: [MainThread]}
  - id: mac
    label: {en: Woken in order (2009 Mac), zh: 按顺序唤醒（2009 年的 Mac）}
    headline:
      en: Waiters are woken in order, so the sleeper waits {mac_worst} at most.
      zh: 等待的线程按先后顺序被唤醒，休眠线程最多等 {mac_worst}。
    with: [machine=mac-2009, duration=200ms]
    show: {lanes: [gil, threads], hide: [MainThread]}
beats:
  - id: one
    number: 1
    variant: one-hog
    caption:
      en: Beside one computing thread, the sleeper is the only waiter. It gets the GIL each time that it asks, within {one_hog_worst}.
      zh: 只有一个计算线程时，等 GIL 的只有休眠线程。它每次请求都能如愿，最多等 {one_hog_worst}。
  - id: two
    number: 2
    variant: linux
    caption:
      en: Beside two, it starves. They pass the GIL between them, while it waits for {worst}.
      zh: 有两个计算线程时，它就陷入了饥饿：那两个线程把 GIL 传来传去，它足足等了 {worst}。
  - id: overtaken
    number: 3
    variant: linux
    view: {at: drop-request, during: starvation, nth: 4, until: handoff, before: 6us, after: 20us}
    show: {lanes: [gil, threads], hide: [MainThread], marks: [drop-request, handoff], figures: [gil]}
    caption:
      en: Here is one switch, up close. The thread that has just asked is still awake, so it takes the GIL ahead of the sleeper.
      zh: 放大来看一次切换：刚发出请求的线程还没有阻塞，于是抢在休眠线程前面拿到了 GIL。
  - id: in-order
    number: 4
    variant: mac
    caption:
      en: The operating system decides who is next. Where it wakes the waiters in order, the longest wait is {mac_worst}.
      zh: 下一个是谁由操作系统决定。如果它按先后顺序唤醒，最长只等 {mac_worst}。
try:
  - text:
      en: Give the machine one core. Does the sleeper starve more, or less?
      zh: 把核心数改成 1。休眠线程的饥饿是加重了还是减轻了？
    answer:
      en: Less. The thread that asks must go back to sleep before the holder can run, so it cannot jump ahead.
      zh: 减轻了。发出请求的线程必须先阻塞，持有者才能继续运行，所以它没法插队。
    variant: linux
    with: [cores=1]
    claim: it.threads.sleeper.gil_wait_s.max < worst / 2
  - text:
      en: Set `THREADS` to 4. Is the sleeper the only thread that starves?
      zh: 把 `THREADS` 改成 4。陷入饥饿的只有休眠线程吗？
    answer:
      en: No. Two threads still swap the GIL for long periods, so computing threads are left out too.
      zh: 不是。仍然会有两个线程长时间地互相传递 GIL，其余的计算线程同样轮不到。
    variant: linux
    with: [THREADS=4]
    claim: max(it.threads.crunch.gil_wait_s.max) > 0.1
figures:
  worst:
    is: time(linux.threads.sleeper.gil_wait_s.max)
    label: {en: The sleeper's longest wait, zh: 休眠线程的最长等待}
  one_hog_worst:
    is: time(one_hog.threads.sleeper.gil_wait_s.max)
    label: {en: The sleeper's longest wait, zh: 休眠线程的最长等待}
  mac_worst:
    is: time(mac.threads.sleeper.gil_wait_s.max)
    label: {en: The sleeper's longest wait, zh: 休眠线程的最长等待}
claims:
  - worst > 0.15 && has(linux.findings.starvation)
  - one_hog_worst < 0.011 && !has(one_hog.findings.starvation)
  - mac_worst < 0.06 && !has(mac.findings.starvation)
