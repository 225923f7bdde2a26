title: {en: The switch interval, zh: 切换间隔}
look:
  en: The waiter sleeps for 5 ms and then asks for the GIL. Only then does the holder release it.
  zh: 等待的线程先等 5 ms，再发出释放请求；直到这时，持有者才会释放 GIL。
question:
  variant: alone
  text:
    en: On Python 3, one thread computes, and there is no other thread. How often does it release the GIL?
    zh: 在 Python 3 上，只有一个线程在做计算。它多久释放一次 GIL？
  choices:
    - text: {en: Never, zh: 从不释放}
      why:
        en: The holder releases the GIL only when a waiter asks for it, and nobody is waiting.
        zh: 只有等待的线程发出请求，持有者才会释放 GIL，而现在没有线程在等。
    - text: {en: Every 5 ms, zh: 每 5 ms 一次}
      why:
        en: The 5 ms are counted by a thread that waits, and not by the holder. With no waiter, there is no timer.
        zh: 这 5 ms 是由等待的线程来计时的，而不是持有者。没有线程在等，就没有计时。
    - text: {en: Every 100 instructions, zh: 每 100 条指令一次}
      why:
        en: That is close to the rule of Python 2, which counted ticks. Python 3.2 replaced it.
        zh: 这接近 Python 2 按 tick 计数的规则，Python 3.2 已经把它换掉了。
  answer: 0
explanation:
  en: |
    From Python 3.2, the GIL changes hands by time, and not by a count of ticks. The timer belongs to the waiter. It sleeps for one switch interval, and if the GIL has not changed hands by then, it sets a drop request. A typical wait here is {wait}.

    The holder sees the request at its next check point. From 3.11, those are at calls and at the end of each turn of a loop. It releases the GIL, and then sleeps until another thread has really taken it. So it cannot take the GIL straight back, as it could in Python 2.

    With no waiter there is no timer, so a thread that is alone never stops. A shorter interval gives shorter waits, but more context switches: {short_switches} in this run at 1 ms, against {switches} at 5 ms.
  zh: |
    从 Python 3.2 起，GIL 改为按时间切换，不再按 tick 计数。计时由等待的线程负责：它先等一个切换间隔，如果到时 GIL 还没有换过持有者，就发出释放请求。本例中一般要等 {wait}。

    持有者在下一个检查点看到请求（从 3.11 起，检查点位于函数调用处和每轮循环的末尾），随即释放 GIL，并且一直等到别的线程真正拿到它为止。因此它不能像在 Python 2 里那样，刚释放就又抢回去。

    没有线程等待就没有计时，所以单独运行的线程不会被打断。间隔越短，等待越短，上下文切换也越多：这次运行中，间隔为 1 ms 时切换了 {short_switches} 次，为 5 ms 时是 {switches} 次。
experiment:
  python: "3.13"
  cores: 2
  duration: 24ms
  threads:
    - {name: spin, count: 2, steps: [python: forever]}
program: |
  import threading

  THREADS = 2

  def spin():
      while True:
          pass

  for i in range(1, THREADS):
      threading.Thread(target=spin, name=f"spin-{i}").start()
  spin()  # the main thread computes too
comments:
  the main thread computes too: {zh: 主线程也做计算}
show: {lanes: [gil, threads], marks: [drop-request], figures: [gil]}
variants:
  - id: two
    label: {en: A 5 ms interval, zh: 间隔 5 ms}
    headline:
      en: Each thread waits {wait}, asks for the GIL, and gets its turn.
      zh: 每个线程等待 {wait} 后发出请求，随即轮到自己运行。
  - id: alone
    label: {en: One thread, zh: 单个线程}
    headline:
      en: Nobody asks for the GIL, so the thread never releases it.
      zh: 没有线程请求 GIL，所以这个线程从不释放它。
    with: [THREADS=1, threads.spin.count=1]
  - id: short
    label: {en: A 1 ms interval, zh: 间隔 1 ms}
    headline:
      en: The turns are shorter, so the GIL changes hands {short_switches} times.
      zh: 每一轮都变短了，GIL 切换了 {short_switches} 次。
    replace:
      - {old: "import threading", new: "import sys, threading"}
      - {old: "for i in", new: "sys.setswitchinterval(0.001)\nfor i in"}
    steps_with: [switch_interval=1ms]
beats:
  - id: alone
    number: 1
    variant: alone
    caption:
      en: One thread computes. Nobody waits, so no timer runs, and it never releases the GIL.
      zh: 只有一个线程在计算。没有线程等待，也就没有计时，它从不释放 GIL。
  - id: two
    number: 2
    variant: two
    caption:
      en: A second thread waits for one switch interval, and then sets a drop request. Each wait lasts about {wait}.
      zh: 第二个线程等满一个切换间隔，然后发出释放请求。每次大约要等 {wait}。
  - id: hand-off
    number: 3
    variant: two
    view: {at: drop-request, nth: 2, until: handoff, before: 6us, after: 8us}
    show: {lanes: [gil, threads], marks: [drop-request, handoff], figures: [gil]}
    caption:
      en: Here is one context switch, up close. The waiter asks, the holder releases the GIL, and the waiter wakes and takes it.
      zh: 放大来看一次上下文切换：等待的线程发出请求，持有者释放 GIL，等待的线程被唤醒并获得 GIL。
  - id: short
    number: 4
    variant: two
    beside: short
    show: {lanes: [threads], marks: [drop-request]}
    caption:
      en: A 1 ms interval gives shorter turns and shorter waits. The GIL changes hands {short_switches} times in place of {switches}.
      zh: 间隔改为 1 ms，每一轮和每次等待都变短了，切换从 {switches} 次增加到 {short_switches} 次。
try:
  - text:
      en: Set the switch interval to 100 ms. Do both threads still get a turn in this run?
      zh: 把切换间隔改成 100 ms。这次运行中，两个线程还都能轮到吗？
    answer:
      en: One thread computes for the whole run. The other may ask only after 100 ms, and the run is over by then.
      zh: 一个线程从头算到尾。另一个要等 100 ms 才能发出请求，那时运行早已结束。
    variant: two
    with: [switch_interval=100ms]
    claim: it.drop_requests == 0
  - text:
      en: Set `THREADS` to 4 and the cores to 4. How many cores are busy?
      zh: 把 `THREADS` 和核心数都改成 4。有几个核心在忙？
    answer:
      en: Still one. The interval decides how the threads share the GIL, but there is only one GIL to share.
      zh: 仍然只有一个。切换间隔只决定线程怎样分享 GIL，而 GIL 始终只有一把。
    variant: two
    with: [THREADS=4, cores=4]
    claim: it.cores_busy < 1.05
figures:
  wait:
    is: time(two.threads.spin_1.gil_wait_s.max)
    label: {en: Wait for the GIL, zh: 等待 GIL 的时间}
  switches:
    is: count(two.drop_requests)
    label: {en: Switches at 5 ms, zh: 切换次数（间隔 5 ms）}
  short_switches:
    is: count(short.drop_requests)
    label: {en: Switches at 1 ms, zh: 切换次数（间隔 1 ms）}
claims:
  - within(wait, 0.005, 0.0053) && two.handoffs >= switches
  - alone.releases == 0
  - short_switches > 4 * switches
  - two.failed_wakeups == 0 && !has(two.findings)
