title: {en: Priority inversion, zh: 优先级反转}
look:
  en: The high-priority thread wakes again and again, and each time the low-priority one already has the GIL back.
  zh: 高优先级线程一次次被唤醒，而每一次，低优先级线程都已经抢回了 GIL。
question:
  text:
    en: Python 2.7 runs on two cores. A low-priority thread computes, and a high-priority thread's I/O completes. Which thread runs Python next?
    zh: Python 2.7 运行在两个核心上。低优先级线程正在计算，这时高优先级线程的 I/O 完成了。接下来哪个线程运行 Python？
  choices:
    - text: {en: "The high-priority thread, at once", zh: 高优先级线程，立即运行}
      why:
        en: Its priority gets it a core at once. But the operating system cannot take the GIL from the other thread.
        zh: 高优先级能让它立即得到核心，但操作系统无法从另一个线程手里剥夺 GIL。
    - text:
        en: The high-priority thread, at the next release
        zh: 高优先级线程，在下一次释放 GIL 时
      why:
        en: That is so on one core. On two, the holder keeps running, and takes the GIL back before the other thread has woken.
        zh: 单核时确实如此。双核时，持有者释放后仍在运行，对方还没醒来，它就又把 GIL 拿回去了。
    - text: {en: "Usually the low-priority thread, many times", zh: 通常还是低优先级线程，而且一连多次}
      why:
        en: The GIL goes to whichever thread takes it first, and the one that is already running is nearly always first.
        zh: GIL 谁先抢到就归谁，而正在运行的线程几乎总是抢先一步。
  answer: 2
explanation:
  en: |
    In a priority inversion, an urgent thread waits for a lock that a less urgent thread holds. The operating system knows the priorities, but not who holds the GIL. The GIL knows its holder, but no priorities. So an urgent thread can preempt the holder on a core, but can never take the GIL from it.

    On a Mac of 2009 with two cores, the urgent thread wakes on the idle core, and loses the race for the GIL again and again. Its longest wait is {mac_worst}. On one core, it preempts the other thread as soon as the GIL is released, and waits {one_core_worst} at most.

    On modern Linux, threads wake faster, and the longest wait is {linux_worst}. Python 3 has inversion too: the urgent thread waits a whole switch interval, {timed_typical}, even on one core. Some locks solve this with priority inheritance, but the GIL does not.
  zh: |
    优先级反转是指高优先级线程因为等待低优先级线程持有的锁而无法运行。操作系统知道优先级，却不知道谁持有 GIL；GIL 知道自己的持有者，却没有优先级的概念。所以高优先级线程可以抢占持有者的核心，却永远夺不走 GIL。

    在 2009 年的双核 Mac 上，高优先级线程在空闲的核心上被唤醒，却一次又一次抢不到 GIL，最长等了 {mac_worst}。只有一个核心时，GIL 一释放，它就会抢占另一个线程，最多只等 {one_core_worst}。

    现代 Linux 唤醒线程更快，最长只等 {linux_worst}。Python 3 同样存在优先级反转：即使只有一个核心，高优先级线程也要等满一个切换间隔，即 {timed_typical}。有些锁用优先级继承来缓解这个问题，GIL 没有这种机制。
experiment:
  python: "2.7"
  machine: mac-2009
  cores: 2
  duration: 40ms
  threads:
    - {name: crunch, priority: low, steps: [python: forever]}
    - name: urgent
      priority: high
      steps:
        - {repeat: forever, steps: [io: 500us, countdown: 10]}
listing: |
  import os, select, threading

  def crunch():
      os.nice(19)  # low priority (per thread on Linux)
      while True:
          pass

  def urgent():
      while True:
          select.select([], [], [], 0.0005)  # I/O
          n = 10
          while n > 0:  # a little work
              n -= 1

  threading.Thread(target=crunch).start()
  urgent()
lines:
  threads[0].steps[0]: pass
  threads[1].steps[0]: select.select
  threads[1].steps[0].steps[1]: while n > 0
comments:
  low priority (per thread on Linux): {zh: 低优先级（Linux 上只影响本线程）}
  I/O: {zh: 等待 I/O}
  a little work: {zh: 少量计算}
show: {lanes: [gil, threads, cores], marks: [failed-wakeup, handoff]}
variants:
  - id: mac
    label: {en: "2009 Mac, two cores", zh: 2009 年的 Mac，双核}
    headline:
      en: The urgent thread keeps losing the GIL to one of lower priority, and waits up to {mac_worst}.
      zh: 高优先级线程一再抢不过低优先级线程，最长等了 {mac_worst}。
    view: {at: request, thread: urgent, during: priority-inversion, before: 20us, after: 110us}
  - id: one-core
    label: {en: "2009 Mac, one core", zh: 2009 年的 Mac，单核}
    headline:
      en: The urgent thread gets the GIL at the next release, within {one_core_worst}.
      zh: 高优先级线程在下一次释放时就能拿到 GIL，最多等 {one_core_worst}。
    with: [cores=1]
    view: {at: request, thread: urgent, nth: 5, before: 20us, after: 30us}
  - id: linux
    label: {en: Modern Linux, zh: 现代 Linux}
    headline:
      en: The urgent thread still loses, but its longest wait is only {linux_worst}.
      zh: 高优先级线程仍会抢不到 GIL，但最长只等 {linux_worst}。
    with: [machine=linux]
    view: {at: priority-inversion}
  - id: timed
    label: {en: "Python 3.13, one core", zh: Python 3.13，单核}
    headline:
      en: The urgent thread waits a whole switch interval each time, about {timed_typical}.
      zh: 高优先级线程每次都要等满一个切换间隔，约 {timed_typical}。
    with: [machine=linux, python=3.13, cores=1]
    show: {lanes: [gil, threads], marks: [drop-request, findings]}
beats:
  - id: one-core
    number: 1
    variant: one-core
    caption:
      en: On one core, priority works. At the next release, the urgent thread preempts the other and takes the GIL. It waits only microseconds.
      zh: 单核时，优先级是起作用的：GIL 一释放，高优先级线程就抢占核心并拿到它，只需等几微秒。
  - id: two-cores
    number: 2
    variant: mac
    caption:
      en: On two cores, it wakes on the other core. By then the low-priority thread has taken the GIL back, again and again.
      zh: 双核时，它在另一个核心上被唤醒。等它醒来，低优先级线程早已抢回了 GIL，如此反复。
  - id: whole-wait
    number: 3
    variant: mac
    view: {at: priority-inversion}
    show: {lanes: [gil, threads], marks: [findings]}
    caption:
      en: Here is the whole of that wait. The urgent thread waits {mac_worst} for a less urgent one. This is priority inversion.
      zh: 这是那次等待的全过程：高优先级线程等了低优先级线程 {mac_worst}。这就是优先级反转。
  - id: linux
    number: 4
    variant: linux
    show: {lanes: [gil, threads], marks: [failed-wakeup, findings]}
    figures: [mac_worst]
    caption:
      en: Modern Linux wakes a thread faster. The inversion is still there, but the longest wait is only {linux_worst}.
      zh: 现代 Linux 唤醒线程更快。反转依然存在，但最长只等 {linux_worst}。
  - id: python-3
    number: 5
    variant: timed
    caption:
      en: Python 3's GIL ignores priority too. Even on one core, the urgent thread waits {timed_typical} each time.
      zh: Python 3 的 GIL 同样不考虑优先级。即使只有一个核心，高优先级线程每次也要等 {timed_typical}。
try:
  - text:
      en: On 3.13, set the switch interval to 1 ms. What happens to the urgent thread's wait?
      zh: 在 3.13 上把切换间隔改成 1 ms。高优先级线程的等待时间会怎样变化？
    answer:
      en: It falls to about 1 ms. The interval decides the wait, and the priority does not.
      zh: 降到 1 ms 左右。决定等待时间的是切换间隔，而不是优先级。
    variant: timed
    with: [switch_interval=1ms]
    claim: within(it.threads.urgent.gil_wait_s.p50, 0.001, 0.0013)
  - text:
      en: Change that variant to 3.14t, which has no GIL. Does priority work now?
      zh: 把这个变体改成没有 GIL 的 3.14t。优先级起作用了吗？
    answer:
      en: Yes. The urgent thread needs only a core, and the operating system gives it one.
      zh: 起作用了。高优先级线程只需要核心，而操作系统会优先分给它。
    variant: timed
    with: [python=3.14t]
    claim: it.threads.urgent.loops > 4 * timed.threads.urgent.loops && !has(it.findings)
figures:
  mac_worst:
    is: time(mac.threads.urgent.gil_wait_s.max)
    label: {en: Longest wait on the 2009 Mac, zh: 2009 年 Mac 上的最长等待}
  one_core_worst:
    is: time(one_core.threads.urgent.gil_wait_s.max)
    label: {en: The urgent thread's longest wait, zh: 高优先级线程的最长等待}
  linux_worst:
    is: time(linux.threads.urgent.gil_wait_s.max)
    label: {en: Longest wait on modern Linux, zh: 现代 Linux 上的最长等待}
  timed_typical:
    is: time(timed.threads.urgent.gil_wait_s.p50)
    label: {en: The urgent thread's typical wait, zh: 高优先级线程的等待（中位数）}
claims:
  - has(mac.findings.priority_inversion) && mac_worst > 20 * one_core_worst
  - "!has(one_core.findings)"
  - has(linux.findings.priority_inversion) && within(linux_worst, 10e-6, 100e-6) && linux_worst < mac_worst
  - has(timed.findings.priority_inversion) && within(timed_typical, 0.005, 0.0055)
