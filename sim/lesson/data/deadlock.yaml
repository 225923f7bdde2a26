title: {en: Deadlock, zh: 死锁}
look:
  en: Each thread holds one lock and waits for the other. The GIL is free, and nobody can use it.
  zh: 两个线程各持有一把锁，又都在等对方的那一把。GIL 空闲着，却没有线程用得上。
question:
  text:
    en: Two threads take the same two locks in opposite order. Only one thread runs at a time, because of the GIL. Can they deadlock?
    zh: 两个线程以相反的顺序获取同样的两把锁。因为有 GIL，同一时刻只有一个线程运行。它们还会死锁吗？
  choices:
    - text: {en: "Yes, even on one core", zh: 会，即使只有一个核心}
      why:
        en: A thread can lose the GIL while it holds its first lock. The other thread then takes the second one.
        zh: 线程在持有第一把锁时可能失去 GIL，另一个线程就会趁机拿走第二把锁。
    - text: {en: "No, the GIL prevents it", zh: 不会，GIL 能防止死锁}
      why:
        en: The GIL knows nothing of your locks. It changes hands even in the middle of a `with` block.
        zh: GIL 并不知道你的锁。即使在 `with` 语句块的中途，它也照样会切换。
    - text: {en: "Only for a moment, until Python notices", zh: 只会卡一下，Python 会自动解除}
      why:
        en: Python does not look for deadlocks, and never takes a lock away from a thread.
        zh: Python 不做死锁检测，也从不剥夺线程已经持有的锁。
  answer: 0
explanation:
  en: |
    The GIL can change hands while a thread holds a lock of its own. So `left` takes `a`, `right` takes `b`, and then each waits for the other, for ever.

    A deadlock needs four conditions together: mutual exclusion, hold and wait, no preemption, and circular wait. The last is the easiest to remove. If every thread takes the locks in the same order, no circle can form, and this program ends in {ordered_time}.

    The GIL is a lock too, and can be part of the circle. One thread holds a C library's mutex and needs the GIL back. Another holds the GIL while it waits for that mutex. Now no thread can run Python, not even to handle Ctrl-C. So C code must release the GIL before it waits for anything.
  zh: |
    线程持有自己的锁时，GIL 照样会切换。于是 `left` 拿到 `a`，`right` 拿到 `b`，然后彼此永远等下去。

    产生死锁有四个必要条件：互斥、请求与保持、不可剥夺、循环等待。最容易破坏的是最后一个：只要所有线程都按同样的顺序加锁，就不会形成环路，这个程序 {ordered_time} 就能结束。

    GIL 也是一把锁，也可能成为环路的一部分。一个线程持有 C 库的互斥锁，需要重新获取 GIL；另一个线程持有 GIL，却在等那把互斥锁。这时没有任何线程能运行 Python，连 Ctrl-C 也处理不了。所以，C 代码在等待任何资源之前，都必须先释放 GIL。
experiment:
  python: "3.13"
  cores: 2
  threads:
    - name: left
      steps:
        - {lock: a, steps: [python: 8ms, {lock: b, steps: [python: 2ms]}]}
    - name: right
      steps:
        - {lock: b, steps: [python: 8ms, {lock: a, steps: [python: 2ms]}]}
program: |
  import threading

  COUNT = 300_000
  a = threading.Lock()
  b = threading.Lock()

  def compute():
      n = COUNT
      while n > 0:
          n -= 1

  def left():
      with a:
          compute()
          with b:
              compute()

  def right():
      with b:
          compute()
          with a:
              compute()

  threading.Thread(target=left, name="left").start()
  threading.Thread(target=right, name="right").start()
comments:
  its calls release the GIL: {zh: 调用时释放 GIL}
  its calls keep the GIL: {zh: 调用时不释放 GIL}
  then needs the GIL again: {zh: 返回时要重新获取 GIL}
show: {lanes: [threads, locks], hide: [MainThread], marks: [lock-wait, findings], figures: [waits]}
variants:
  - id: opposite
    label: {en: Opposite order, zh: 加锁顺序相反}
    headline:
      en: Each thread holds the lock that the other needs, so neither can ever go on.
      zh: 两个线程各自持有对方需要的锁，谁也无法继续。
  - id: ordered
    label: {en: The same order, zh: 加锁顺序相同}
    headline:
      en: Both threads take `a` first. One waits, and the program ends in {ordered_time}.
      zh: 两个线程都先获取 `a`。其中一个要等一会儿，程序在 {ordered_time} 后结束。
    replace:
      - {old: "with b:\n        compute()\n        with a:", new: "with a:\n        compute()\n        with b:"}
    with: ["threads.right.steps[0].lock=a", "threads.right.steps[0].steps[1].lock=b"]
  - id: mutex
    label: {en: The GIL and a C mutex, zh: GIL 与 C 互斥锁}
    headline:
      en: One thread has the mutex and needs the GIL. The other has the GIL and needs the mutex.
      zh: 一个线程持有互斥锁，需要 GIL；另一个持有 GIL，需要互斥锁。
    listing: |
      import ctypes, threading, time

      libc = ctypes.CDLL(None)  # its calls release the GIL
      held = ctypes.PyDLL(None)  # its calls keep the GIL
      library = ctypes.create_string_buffer(64)
      libc.pthread_mutex_init(library, None)

      def left():
          held.pthread_mutex_lock(library)
          libc.usleep(10_000)  # then needs the GIL again
          held.pthread_mutex_unlock(library)

      def right():
          time.sleep(0.004)
          held.pthread_mutex_lock(library)
          held.usleep(2000)
          held.pthread_mutex_unlock(library)

      threading.Thread(target=left).start()
      threading.Thread(target=right).start()
    lines:
      threads[0].steps[0]: "held.pthread_mutex_lock(library)\n    libc.usleep"
      threads[0].steps[0].steps[0]: libc.usleep
      threads[1].steps[0]: time.sleep
      threads[1].steps[1]: "pthread_mutex_lock(library)\n    held.usleep"
      threads[1].steps[1].steps[0]: held.usleep
    with:
      - "threads.left.steps=[{mutex: library, steps: [{native: 10ms, gil: releases, blocks: true}]}]"
      - "threads.right.steps=[sleep: 4ms, {mutex: library, steps: [{native: 2ms, blocks: true}]}]"
    show: {lanes: [gil, threads, locks], marks: [lock-wait, findings], figures: [waits]}
  - id: released
    label: {en: Release the GIL first, zh: 先释放 GIL}
    headline:
      en: The second thread waits for the mutex without the GIL, so the first can finish.
      zh: 第二个线程先释放 GIL 再等互斥锁，第一个线程得以完成。
    like: mutex
    replace:
      - {old: "0.004)\n    held.", new: "0.004)\n    libc."}
    with: ["threads.right.steps[1].gil=releases"]
    show: {lanes: [gil, threads, locks], marks: [lock-wait], figures: [waits]}
beats:
  - id: circle
    number: 1
    variant: opposite
    caption:
      en: "`left` holds `a` and waits for `b`. `right` holds `b` and waits for `a`. This circular wait never ends: it is a deadlock."
      zh: "`left` 持有 `a`，等待 `b`；`right` 持有 `b`，等待 `a`。这样的循环等待永远不会结束，这就是死锁。"
  - id: one-order
    number: 2
    variant: ordered
    caption:
      en: Let every thread take `a` before `b`. A thread may still wait, but never in a circle, and both are done in {ordered_time}.
      zh: 让所有线程都先获取 `a`，再获取 `b`。线程仍可能等待，但不会形成环路，{ordered_time} 后两个线程都完成了。
  - id: mutex
    number: 3
    variant: mutex
    caption:
      en: The GIL can be in the circle too. `left` has a C mutex and needs the GIL, while `right` has the GIL and needs the mutex.
      zh: GIL 自己也可能在环路里：`left` 持有 C 互斥锁，需要 GIL；`right` 持有 GIL，需要互斥锁。
  - id: release-first
    number: 4
    variant: released
    caption:
      en: If `right` releases the GIL before it waits for the mutex, there is no circle, and both threads finish.
      zh: 如果 `right` 先释放 GIL 再等待互斥锁，环路就不存在了，两个线程都能完成。
try:
  - text:
      en: With the opposite order, set `COUNT` to 1000. Is the deadlock gone?
      zh: 保持加锁顺序相反，把 `COUNT` 改成 1000。死锁消失了吗？
    answer:
      en: Only in this run. `left` is done before `right` begins. The bug is still there, and that is why deadlocks often pass tests.
      zh: 只是这次没有发生：`right` 还没开始，`left` 就结束了。错误依然存在，这也是死锁常常能躲过测试的原因。
    variant: opposite
    with: [COUNT=1000]
    claim: "!has(it.findings.deadlock)"
  - text:
      en: Give the machine one core. Do the threads still deadlock?
      zh: 把核心数改成 1。还会死锁吗？
    answer:
      en: Yes. One context switch at the wrong moment is enough.
      zh: 会。只要在不巧的时刻发生一次上下文切换就够了。
    variant: opposite
    with: [cores=1]
    claim: has(it.findings.deadlock)
challenges: [deadlock, philosophers]
figures:
  ordered_time:
    is: time(ordered.wall_s)
    label: {en: Time to finish, zh: 完成用时}
claims:
  - has(opposite.findings.deadlock) && has(mutex.findings.deadlock)
  - "!has(ordered.findings) && ordered.exit_code == 0"
  - "!has(released.findings)"
