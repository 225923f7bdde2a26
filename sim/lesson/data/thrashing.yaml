title: {en: Thrashing, zh: GIL 颠簸}
look:
  en: Each red mark is a thread that woke up for the GIL, found it already taken again, and went back to sleep.
  zh: 每个红色标记都是一次无效唤醒：线程醒来要拿 GIL，却发现它已被抢回，只好继续休眠。
question:
  text:
    en: On Python 2.7, two threads share a countdown on one core. You give them a second core. What happens to the time that they take?
    zh: 在 Python 2.7 上，两个线程在一个核心上分担一次递减计数。再给它们一个核心，用时会怎样变化？
  choices:
    - text: {en: It halves, zh: 减半}
      why:
        en: The second core cannot run Python code while the first one holds the GIL.
        zh: 一个核心上的线程持有 GIL 时，另一个核心无法执行 Python 代码。
    - text: {en: It stays the same, zh: 不变}
      why:
        en: That is true on Python 3. On 2.7 the second core lets the waiting thread wake up again and again, and each wake-up costs time.
        zh: 在 Python 3 上是这样。在 2.7 上，多出的核心让等待的线程一再被唤醒，而每次唤醒都有开销。
    - text: {en: It gets much longer, zh: 大幅增加}
      why:
        en: The waiting thread now wakes on the other core, too late to get the GIL. The running thread pays for each of those wake-ups.
        zh: 等待的线程会在另一个核心上醒来，却来不及拿到 GIL。每次唤醒的开销，都由正在运行的线程承担。
  answer: 2
explanation:
  en: |
    Python 2 counts its work in ticks: one turn of this loop is three ticks. About every 100 ticks it releases the GIL, and at once asks for it again. The release wakes a waiting thread, but does not keep the GIL for it.

    With two cores, the waiting thread wakes on the other core, a few microseconds too late. The GIL is taken again, so it goes back to sleep. That happens {failures} times here, and each wake-up costs the running thread a system call. Such useless switching is called thrashing. The job takes {slowdown} times as long as it does in one thread.

    On one core the waiting thread cannot run until the operating system gives it a turn, so there is no fight. The job takes {one_core_time}, and {alone_time} in one thread. Python 3.2 ended the fight: the holder now keeps the GIL until a waiting thread asks for it.
  zh: |
    Python 2 用 tick 来计量执行了多少工作：这个循环每执行一轮是三个 tick。大约每 100 个 tick，它就释放一次 GIL，随即又去申请。释放会唤醒一个等待的线程，但不会把 GIL 留给它。

    有两个核心时，等待的线程在另一个核心上醒来，但晚了几微秒，GIL 已被抢回，它只好继续休眠。这样的无效唤醒在这里发生了 {failures} 次，每次都要正在运行的线程付出一次系统调用。这种徒劳的反复切换叫作颠簸。总用时是单线程的 {slowdown} 倍。

    只有一个核心时，只要操作系统不调度它，等待的线程就无法运行，也就不会争抢：用时 {one_core_time}，单线程是 {alone_time}。Python 3.2 解决了这个问题：持有者一直持有 GIL，直到有等待的线程提出请求。
program: |
  from threading import Thread

  THREADS = 2
  TOTAL = 1000000

  def countdown():
      n = TOTAL // THREADS  # this thread's share
      while n > 0:
          n -= 1

  for _ in range(THREADS):
      Thread(target=countdown).start()
comments:
  this thread's share: {zh: 本线程分到的部分}
experiment:
  python: "2.7"
  cores: 2
  threads:
    - {name: worker, count: 2, steps: [countdown: 500000]}
show: {lanes: [gil, threads], hide: [MainThread], marks: [failed-wakeup]}
variants:
  - id: two-cores
    label: {en: Two cores, zh: 两个核心}
    view: {at: thrashing, before: 12us, after: 32us}
    headline:
      en: The waiting thread wakes for nothing {failures} times, and the job takes {two_cores_time}.
      zh: 等待的线程被无效唤醒了 {failures} 次，任务用时 {two_cores_time}。
  - id: one-core
    label: {en: One core, zh: 一个核心}
    with: [cores=1]
    headline:
      en: On one core the threads seldom switch, and the job takes {one_core_time}.
      zh: 只有一个核心时，线程很少切换，任务用时 {one_core_time}。
  - id: alone
    label: {en: One thread, zh: 一个线程}
    with: [THREADS=1, threads.worker.count=1, "threads.worker.steps=[countdown: 1000000]"]
    headline:
      en: One thread has nobody to wake, and does the whole job in {alone_time}.
      zh: 只有一个线程时不必唤醒谁，完成全部任务用时 {alone_time}。
  - id: timed
    label: {en: Python 3.13, zh: Python 3.13}
    with: [python=3.13]
    headline:
      en: Python 3 switches only when a waiting thread asks, and the job takes {timed_time}.
      zh: Python 3 只在等待的线程提出请求时才切换，任务用时 {timed_time}。
beats:
  - id: one-core
    number: 1
    variant: one-core
    show: {lanes: [threads], hide: [MainThread], marks: [failed-wakeup]}
    caption:
      en: Python 2.7, on one core. The two threads take long turns, and the job takes {one_core_time}.
      zh: Python 2.7，一个核心。两个线程每次都运行较长时间，任务用时 {one_core_time}。
  - id: two-cores
    number: 2
    variant: one-core
    beside: two-cores
    view: {}
    show: {lanes: [threads], hide: [MainThread], marks: [failed-wakeup]}
    caption:
      en: "Add a second core, and the same job gets slower: {one_core_time} becomes {two_cores_time}."
      zh: 再加一个核心，同样的任务反而变慢了：用时从 {one_core_time} 增加到 {two_cores_time}。
  - id: wake-ups
    number: 3
    variant: two-cores
    caption:
      en: Look closer. The waiting thread wakes, finds the GIL taken, and sleeps again. That happens {failures} times.
      zh: 放大来看：等待的线程醒来，发现 GIL 已被占用，又继续休眠。这样的无效唤醒共有 {failures} 次。
  - id: one-wake-up
    number: 4
    variant: two-cores
    view: {at: failed-wakeup, during: thrashing, nth: 3, before: 5500ns, after: 2us}
    caption:
      en: The holder releases the GIL, and spends time waking the other thread. Then it takes the GIL back first.
      zh: 持有者释放 GIL，花时间唤醒另一个线程，然后又抢先拿回了 GIL。
  - id: python-3
    number: 5
    variant: two-cores
    beside: timed
    view: {}
    show: {lanes: [threads], hide: [MainThread], marks: [failed-wakeup]}
    caption:
      en: "Python 3 gives up the GIL only when a thread asks. The fight is over: {two_cores_time} becomes {timed_time}."
      zh: Python 3 只在有线程请求时才让出 GIL，争抢不再发生：用时从 {two_cores_time} 缩短到 {timed_time}。
try:
  - text:
      en: Set the check interval to 10,000 ticks. What happens to the red marks, and to the time?
      zh: 把检查间隔改成 10,000 个 tick。红色标记和用时会怎样变化？
    answer:
      en: The GIL is released far less often, so most of the marks go, and the time is close to that of one thread.
      zh: 释放 GIL 的次数大大减少，红色标记大多消失，用时接近单线程。
    with: [check_interval=10000]
    claim: it.failed_wakeups < failures / 10 && it.wall_s < 1.1 * alone_time
  - text:
      en: Set `THREADS` to 4, and give the machine four cores. Does that help?
      zh: 把 `THREADS` 改成 4，核心数也改成 4。有帮助吗？
    answer:
      en: No. More threads fight for the same GIL, and the job is still much slower than in one thread.
      zh: 没有。更多的线程争抢同一把 GIL，任务仍然比单线程慢得多。
    with: [THREADS=4, cores=4]
    claim: it.wall_s > 1.5 * alone_time
figures:
  failures: {is: count(two_cores.failed_wakeups), label: {en: "Failed wake-ups in the whole run, the main thread's too", zh: 全程的无效唤醒次数（含主线程）}}
  slowdown: two_cores.wall_s / alone.wall_s
  alone_time: {is: time(alone.wall_s), label: {en: One thread, zh: 一个线程}}
  one_core_time: {is: time(one_core.wall_s), label: {en: "2.7, one core", zh: 2.7，一个核心}}
  two_cores_time: {is: time(two_cores.wall_s), label: {en: "2.7, two cores", zh: 2.7，两个核心}}
  timed_time: {is: time(timed.wall_s), label: {en: "3.13, two cores", zh: 3.13，两个核心}}
claims:
  - within(slowdown, 1.5, 3) && has(two_cores.findings.thrashing)
  - one_core_time <= 1.1 * alone_time && !has(one_core.findings.thrashing)
  - one_core.handoffs < two_cores.handoffs / 10
  - timed_time < two_cores_time && !has(timed.findings)
