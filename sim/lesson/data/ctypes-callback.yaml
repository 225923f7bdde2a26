title: {en: Calling back into Python, zh: 从 C 回调 Python}
look:
  en: The C code has released the GIL, but each callback needs it again, so the threads take turns.
  zh: C 代码虽然释放了 GIL，可每次回调又需要它，于是线程只能轮流运行。
question:
  text:
    en: Two threads call C's `qsort`, which releases the GIL. It compares items by calling a slow Python function. How many cores do they use?
    zh: 两个线程调用 C 的 `qsort`，调用时会释放 GIL。`qsort` 通过回调一个很慢的 Python 函数来比较元素。它们能用上几个核心？
  choices:
    - text: {en: "Two, because the GIL was released", zh: 两个，因为 GIL 已经释放了}
      why:
        en: It was released only for the C code. Each callback takes it again, and nearly all the time is in the callbacks.
        zh: 只有执行 C 代码时才是释放的。每次回调都要重新获取 GIL，而时间几乎都花在回调里。
    - text: {en: About one, zh: 大约一个}
      why:
        en: A callback is Python code, so it needs the GIL, whoever calls it.
        zh: 不管由谁调用，回调函数都是 Python 代码，都需要 GIL。
    - text: {en: "None, because the program crashes", zh: 一个也用不上，程序会崩溃}
      why:
        en: To run Python without the GIL could crash it. So `ctypes` takes the GIL for you before each callback.
        zh: 不持有 GIL 就运行 Python 确实可能崩溃，所以 `ctypes` 会在每次回调之前替你获取 GIL。
  answer: 1
explanation:
  en: |
    A callback is Python code, whoever calls it. `ctypes` takes the GIL before each callback, and releases it afterwards.

    With a C function to compare the items, {plain_cores} cores are busy. With a slow Python function, that falls to {callback_cores}.

    Only the part that runs without the GIL can run in parallel. If half the work is in C, one thread's C half fits beside the other's Python half, and {half_cores} cores are busy. This is Amdahl's law: the part that needs the GIL sets a limit that more cores cannot lift.

    The simulator cannot run C, so the length of each C call and the number of callbacks are assumed.
  zh: |
    不管由谁调用，回调函数都是 Python 代码。`ctypes` 在每次回调之前获取 GIL，回调结束后再释放。

    用 C 函数比较元素时，平均有 {plain_cores} 个核心在忙；换成很慢的 Python 函数，就只有 {callback_cores} 个。

    只有不持有 GIL 的那部分才能并行。如果一半工作在 C 里，一个线程的 C 部分正好能与另一个线程的 Python 部分重叠，平均有 {half_cores} 个核心在忙。这就是阿姆达尔定律：需要 GIL 的串行部分决定了加速比的上限，核心再多也无法突破。

    模拟器不能运行 C 代码，每次 C 调用的时长和回调的次数都是假设的。
experiment:
  python: "3.13"
  cores: 2
  threads:
    - name: caller
      count: 2
      steps:
        - {native: 5ms, gil: releases, callbacks: 10, steps: [python: 4.5ms]}
program: |
  import ctypes, threading
  from ctypes import CFUNCTYPE, c_int, c_void_p

  THREADS = 2
  COUNT = 250_000
  libc = ctypes.CDLL(None)  # the C library

  @CFUNCTYPE(c_int, c_void_p, c_void_p)
  def compare(a, b):  # called from C
      n = COUNT
      while n > 0:
          n -= 1
      return 0

  def sort():
      buffer = ctypes.create_string_buffer(4)
      libc.qsort(buffer, 4, 1, compare)

  for i in range(THREADS):
      threading.Thread(target=sort,
                       name=f"caller-{i + 1}").start()
with: ["calls={libc.qsort: [{native: 20us, gil: releases, callbacks: 4}]}"]
comments:
  the C library: {zh: C 标准库}
  called from C: {zh: 由 C 代码调用}
  half the work is in C: {zh: 一半工作在 C 里}
show: {lanes: [gil, threads], hide: [MainThread], figures: [meter]}
variants:
  - id: callbacks
    label: {en: Work in Python callbacks, zh: 工作都在回调里}
    headline:
      en: Each callback needs the GIL, so the number of busy cores is only {callback_cores}.
      zh: 每次回调都需要 GIL，平均只有 {callback_cores} 个核心在忙。
  - id: plain
    label: {en: Work in C, zh: 工作都在 C 里}
    headline:
      en: No Python runs during the sort, so {plain_cores} cores are busy.
      zh: 排序期间不运行 Python，平均有 {plain_cores} 个核心在忙。
    program: |
      import ctypes, threading

      THREADS = 2
      libc = ctypes.CDLL(None)  # the C library

      def sort():
          words = b"pear\0kiwi\0" * 200_000
          buffer = ctypes.create_string_buffer(words)
          libc.qsort(buffer, 400_000, 5, libc.strcmp)

      for i in range(THREADS):
          threading.Thread(target=sort,
                           name=f"caller-{i + 1}").start()
    with:
      - "calls={libc.qsort: [{native: 50ms, gil: releases}]}"
      - "threads.caller.steps=[{native: 50ms, gil: releases}]"
  - id: half
    label: {en: Half and half, zh: 各占一半}
    headline:
      en: One thread's C runs beside the other's Python, so {half_cores} cores are busy.
      zh: 一个线程的 C 代码与另一个线程的 Python 代码并行，平均有 {half_cores} 个核心在忙。
    replace:
      - {old: "    return 0", new: "    # half the work is in C\n    block = ctypes.create_string_buffer(20_000_000)\n    libc.memset(block, 1, 20_000_000)\n    return 0"}
    with:
      - COUNT=130000
      - "calls={libc.qsort: [{native: 20us, gil: releases, callbacks: 4}], libc.memset: [{native: 4.6ms, gil: releases}]}"
      - "threads.caller.steps=[{native: 26ms, gil: releases, callbacks: 10, steps: [python: 2.4ms]}]"
beats:
  - id: plain
    number: 1
    variant: plain
    caption:
      en: Two threads sort with C code alone. Neither needs the GIL, so {plain_cores} cores are busy.
      zh: 两个线程完全用 C 代码排序，都不需要 GIL，平均有 {plain_cores} 个核心在忙。
  - id: callbacks
    number: 2
    variant: callbacks
    show: {lanes: [gil, threads], hide: [MainThread], figures: [code]}
    figures: [plain_cores]
    caption:
      en: Now the C code calls Python to compare items. Each callback takes the GIL, so the threads take turns. Busy cores fall to {callback_cores}.
      zh: 现在 C 代码回调 Python 来比较元素。每次回调都要获取 GIL，线程只能轮流运行，平均有 {callback_cores} 个核心在忙。
  - id: half
    number: 3
    variant: half
    caption:
      en: C can run beside Python, but Python never runs beside Python. With half the work in C, {half_cores} cores are busy.
      zh: C 代码可以与 Python 代码并行，Python 代码之间却不能。一半工作在 C 里时，平均有 {half_cores} 个核心在忙。
try:
  - text:
      en: With half the work in C, use four threads and four cores. How many cores are busy?
      zh: 一半工作在 C 里时，改用四个线程、四个核心。会有几个核心在忙？
    answer:
      en: Still about two. The GIL is now held all the time, and each Python half has only one C half to go with it.
      zh: 仍然是两个左右。GIL 已经一刻不停地被占用，而每份 Python 工作只对应一份 C 工作。
    variant: half
    with: [THREADS=4, cores=4]
    claim: within(it.cores_busy, 1.7, 2.3)
  - text:
      en: Run the callbacks on 3.14t, which has no GIL.
      zh: 在没有 GIL 的 3.14t 上运行“工作都在回调里”。
    answer:
      en: Both cores are busy, because the callbacks can now run in parallel too.
      zh: 两个核心都忙了起来，因为回调现在也能并行。
    variant: callbacks
    with: [python=3.14t]
    claim: it.cores_busy > 1.9
figures:
  plain_cores:
    is: plain.cores_busy
    label: {en: Cores busy with C alone, zh: 只有 C 代码时的繁忙核心数}
  callback_cores:
    is: callbacks.cores_busy
    label: {en: Cores busy with callbacks, zh: 有回调时的繁忙核心数}
  half_cores:
    is: half.cores_busy
    label: {en: Cores busy, zh: 繁忙核心数}
claims:
  - plain_cores > 1.9
  - callback_cores < 1.15
  - half_cores > 1.7
