title: {en: Ctrl-C, zh: Ctrl-C}
look:
  en: Ctrl-C arrives early, but the main thread is blocked in join, and no other thread may handle it.
  zh: Ctrl-C 早就到了，可主线程正阻塞在 join 里，而别的线程都不能处理信号。
question:
  text:
    en: On Python 2.7, the main thread waits for a worker in `join()`. You press Ctrl-C. What happens?
    zh: 在 Python 2.7 上，主线程正用 `join()` 等待一个工作线程。这时按下 Ctrl-C，会发生什么？
  choices:
    - text: {en: "Nothing, until the worker ends", zh: 毫无反应，直到工作线程结束}
      why:
        en: Only the main thread may handle a signal, and on 2.7 a signal does not wake it from `join()`.
        zh: 只有主线程能处理信号，而在 2.7 上，信号不会把它从 `join()` 中唤醒。
    - text: {en: The program stops at once, zh: 程序立即停止}
      why:
        en: That is what Python 3 does. On 2.7, a wait for a lock goes on after a signal, and `join()` is such a wait.
        zh: Python 3 才会这样。在 2.7 上，等待锁的线程收到信号后会继续等，而 `join()` 正是在等一把锁。
    - text: {en: The worker gets `KeyboardInterrupt`, zh: 工作线程收到 `KeyboardInterrupt`}
      why:
        en: Python runs signal handlers only in the main thread, even when another thread is the one that is running.
        zh: 即使正在运行的是别的线程，Python 也只在主线程里执行信号处理函数。
  answer: 0
explanation:
  en: |
    Ctrl-C sends a signal, and a signal only sets a flag. Its Python handler runs later, in the main thread and nowhere else. That thread needs the GIL like any other.

    On 2.7, a signal does not end a `join` that has no timeout. So this one waits {delay}, until the worker ends. Meanwhile the interpreter tries to give the main thread a turn, and releases the GIL at every tick: {storm} times in all, against {calm} with no signal.

    A `join` with a timeout is a series of short sleeps, which a signal does end. It answers in {timeout_delay}. In Python 3, a signal ends the wait itself, and the answer comes in {modern_delay}. But a long C call in another thread still keeps the GIL from the main thread, here for {call_delay}.
  zh: |
    Ctrl-C 发出的是一个信号，而信号只会设置一个标志。对应的 Python 处理函数要稍后才执行，而且只在主线程里执行；主线程和别的线程一样需要 GIL。

    在 2.7 上，不带超时的 `join` 不会被信号打断，所以这个信号等了 {delay}，直到工作线程结束。其间解释器想让主线程尽快运行，于是每个 tick 都释放一次 GIL，总共释放了 {storm} 次，而没有信号时只有 {calm} 次。

    带超时的 `join` 其实是一连串短暂的休眠，可以被信号打断，{timeout_delay} 后就能响应。在 Python 3 里，信号能直接打断等待，{modern_delay} 后就能响应。不过，如果别的线程正在执行耗时的 C 调用，主线程仍然拿不到 GIL，本例中等了 {call_delay}。
experiment:
  python: "2.7"
  cores: 2
  signals: [{at: 25ms, ends: true}]
  threads:
    - {name: main, main: true, steps: [start: worker, join: worker]}
    - name: worker
      daemon: true
      steps:
        - {repeat: 10, steps: [countdown: 2000, sleep: 10ms]}
program: |
  import threading, time

  def work():
      for _ in range(10):
          n = 2000
          while n > 0:
              n -= 1
          time.sleep(0.010)

  worker = threading.Thread(target=work, name="worker")
  worker.daemon = True
  worker.start()
  try:
      worker.join()  # press Ctrl-C now
      time.sleep(0.001)
  except KeyboardInterrupt:
      print("stopped by Ctrl-C")
program_with: ["signals=[{at: 25ms}]"]
comments:
  press Ctrl-C now: {zh: 此时按下 Ctrl-C}
  one call into C: {zh: 一次 C 调用}
show: {lanes: [threads], marks: [signal, signal-handled, findings]}
variants:
  - id: join
    label: {en: "2.7, Ctrl-C in join()", zh: 2.7，join() 时按 Ctrl-C}
    headline:
      en: The main thread stays in `join()`, so Ctrl-C waits {delay}.
      zh: 主线程一直阻塞在 `join()` 里，Ctrl-C 等了 {delay}。
  - id: calm
    label: {en: "2.7, no signal", zh: 2.7，没有信号}
    headline:
      en: With no signal, the GIL is released only {calm} times.
      zh: 没有信号时，GIL 只释放了 {calm} 次。
    replace: [{old: "  # press Ctrl-C now", new: ""}]
    with: [signals=]
    program_with: [signals=]
  - id: timeout
    label: {en: "2.7, join with a timeout", zh: 2.7，带超时的 join}
    headline:
      en: A timed `join` is a series of sleeps, so Ctrl-C is handled in {timeout_delay}.
      zh: 带超时的 `join` 是一连串休眠，所以 Ctrl-C 在 {timeout_delay} 后就得到处理。
    replace: [{old: "join()", new: "join(1)"}]
    with: ["threads.main.steps[1].timeout=1s"]
  - id: modern
    label: {en: Python 3.13, zh: Python 3.13}
    headline:
      en: The signal ends the `join`, and is handled in {modern_delay}.
      zh: 信号打断了 `join`，{modern_delay} 后就得到处理。
    with: [python=3.13]
  - id: call
    label: {en: "3.13, a long C call", zh: 3.13，耗时的 C 调用}
    headline:
      en: The handler needs the GIL, so Ctrl-C waits {call_delay} for the call to return.
      zh: 处理函数需要 GIL，所以 Ctrl-C 等了 {call_delay}，直到调用返回。
    replace:
      - old: "for _ in range(10):\n        n = 2000\n        while n > 0:\n            n -= 1\n        time.sleep(0.010)"
        new: "time.sleep(0.010)\n    sum(range(7_000_000))  # one call into C\n    time.sleep(0.010)"
    with: [python=3.13, "threads.worker.steps=[sleep: 10ms, native: 80ms, sleep: 10ms]"]
beats:
  - id: ignored
    number: 1
    variant: join
    caption:
      en: Only the main thread may handle Ctrl-C. On 2.7 it stays blocked in `join()`, so the signal waits {delay}.
      zh: 只有主线程能处理 Ctrl-C。在 2.7 上，它一直阻塞在 `join()` 里，信号等了 {delay}。
  - id: calm
    number: 2
    variant: calm
    beside: join
    view: {at: acquire, thread: worker, nth: 184, before: 10ns, after: 1250ns}
    show: {lanes: [threads], hide: [MainThread]}
    caption:
      en: Look very closely at the worker. Each gap is a release of the GIL. There are {calm} with no signal, and {storm} with one.
      zh: 把工作线程放大来看，每道缝隙都是一次 GIL 释放。没有信号时共 {calm} 次，有信号时多达 {storm} 次。
  - id: storm
    number: 3
    variant: join
    view: {at: acquire, during: signal-delay, nth: 20, before: 100ns, after: 1000ns}
    show: {lanes: [gil, threads], figures: [signals]}
    caption:
      en: While a signal waits, the worker offers the GIL at every tick, not at every hundredth. But the main thread is blocked, and never takes it.
      zh: 有信号待处理时，工作线程每个 tick 都让出一次 GIL，而不是每一百个才让一次。可主线程阻塞着，始终不来取。
  - id: python-3
    number: 4
    variant: join
    beside: modern
    caption:
      en: In Python 3, the signal wakes the main thread. It is handled in {modern_delay}, in place of {delay}.
      zh: 在 Python 3 里，信号会唤醒主线程，等待时间从 {delay} 缩短到 {modern_delay}。
  - id: call
    number: 5
    variant: call
    caption:
      en: But the handler needs the GIL. If another thread keeps it in a long C call, Ctrl-C still waits, here for {call_delay}.
      zh: 但处理函数需要 GIL。如果别的线程在耗时的 C 调用中一直持有它，Ctrl-C 还是得等，这里等了 {call_delay}。
try:
  - text:
      en: Run the long C call on 3.14t, which has no GIL. Does Ctrl-C still wait?
      zh: 在没有 GIL 的 3.14t 上运行“耗时的 C 调用”。Ctrl-C 还要等吗？
    answer:
      en: No. The main thread runs its handler on another core, while the call goes on.
      zh: 不用等了。调用还在继续，主线程就在另一个核心上执行了处理函数。
    variant: call
    with: [python=3.14t]
    claim: it.signals.delay_s < 0.001
  - text:
      en: On 2.7, set the check interval to 1, so that the GIL is offered at once. Does that help Ctrl-C?
      zh: 在 2.7 上把检查间隔改成 1，让 GIL 随时都能让出来。这对 Ctrl-C 有帮助吗？
    answer:
      en: No. The main thread is waiting for the worker to end, and not for the GIL.
      zh: 没有。主线程等的是工作线程结束，而不是 GIL。
    variant: join
    with: [check_interval=1]
    claim: it.signals.delay_s > 0.9 * delay
figures:
  delay:
    is: time(join.signals.delay_s)
    label: {en: Delay of Ctrl-C on 2.7, zh: 2.7 上 Ctrl-C 的延迟}
  storm:
    is: count(join.releases)
    label: {en: "Releases, with a signal", zh: 有信号时的释放次数}
  calm:
    is: count(calm.releases)
    label: {en: "Releases, with no signal", zh: 无信号时的释放次数}
  timeout_delay:
    is: time(timeout.signals.delay_s)
    label: {en: Delay of Ctrl-C, zh: Ctrl-C 的延迟}
  modern_delay:
    is: time(modern.signals.delay_s)
    label: {en: Delay of Ctrl-C on 3.13, zh: 3.13 上 Ctrl-C 的延迟}
  call_delay:
    is: time(call.signals.delay_s)
    label: {en: Delay of Ctrl-C, zh: Ctrl-C 的延迟}
claims:
  - delay > 0.07 && has(join.findings.signal_delay) && says(join.stdout, "stopped")
  - storm > 30 * calm
  - timeout.signals.handled && timeout_delay < delay / 3
  - modern_delay < 0.001 && !has(modern.findings)
  - call_delay > 0.03 && has(call.findings.signal_delay)
