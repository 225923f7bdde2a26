title: {en: C code and the GIL, zh: C 代码与 GIL}
look:
  en: Both threads are in C code without the GIL, and both cores are full.
  zh: 两个线程都在执行 C 代码，都不持有 GIL，两个核心都占满了。
question:
  text:
    en: Two Python threads each call a slow C function through `ctypes.CDLL`. How many of the two cores do they use?
    zh: 两个 Python 线程各自通过 `ctypes.CDLL` 调用一个耗时的 C 函数。两个核心中，它们能用上几个？
  choices:
    - text: {en: "One, because of the GIL", zh: 一个，因为有 GIL}
      why:
        en: The GIL is needed only to run Python code or to touch Python objects. This C function does neither.
        zh: 只有运行 Python 代码或访问 Python 对象时才需要 GIL，这个 C 函数两样都不做。
    - text: {en: "Two, because C code never holds the GIL", zh: 两个，因为 C 代码从不持有 GIL}
      why:
        en: The number is right, but the reason is not. C code holds the GIL unless something releases it, as `sum` showed.
        zh: 个数对了，理由不对。除非主动释放，C 代码同样持有 GIL，`sum` 就是例子。
    - text: {en: "Two, because `ctypes` releases the GIL", zh: 两个，因为 `ctypes` 会释放 GIL}
      why:
        en: "`CDLL` releases the GIL before each call, and takes it again when the call returns."
        zh: "`CDLL` 在每次调用之前释放 GIL，调用返回时再重新获取。"
  answer: 2
explanation:
  en: |
    The GIL guards the interpreter, not the whole process. A function from `ctypes.CDLL` is called with the GIL released, and the thread takes it again only to return.

    The two calls then run in parallel: {released_cores} cores are busy, and the job takes {released_time}. NumPy, `hashlib` and `zlib` let CPU-bound threads use several cores in the same way.

    What matters is the release, and not the language. With `ctypes.PyDLL`, the same C function keeps the GIL, and the job takes {held_time}.

    While the GIL is released, it protects nothing. The C code must be thread-safe by itself, so each thread here sorts its own buffer. The simulator cannot run C, so the length of the call is assumed.
  zh: |
    GIL 保护的是解释器，而不是整个进程。调用 `ctypes.CDLL` 中的函数时，线程会先释放 GIL，返回时才重新获取。

    于是两次调用可以并行：平均有 {released_cores} 个核心在忙，用时 {released_time}。NumPy、`hashlib` 和 `zlib` 也是用这种办法，让计算密集型的线程用上多个核心。

    关键在于是否释放 GIL，而不在于用什么语言。改用 `ctypes.PyDLL`，同一个 C 函数就会一直持有 GIL，用时 {held_time}。

    GIL 一旦释放，就不再提供任何保护，C 代码自己必须是线程安全的，所以这里每个线程只对自己的缓冲区排序。模拟器不能运行 C 代码，调用的时长是假设的。
experiment:
  python: "3.13"
  cores: 2
  threads:
    - name: caller
      count: 2
      steps: [python: 1ms, {native: 50ms, gil: releases}, python: 1ms]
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
with: ["calls={libc.qsort: [{native: 50ms, gil: releases}]}"]
comments:
  the C library: {zh: C 标准库}
show: {lanes: [gil, threads], hide: [MainThread], figures: [meter]}
variants:
  - id: releases
    label: {en: CDLL releases the GIL, zh: CDLL 释放 GIL}
    headline:
      en: Both calls run without the GIL, in parallel, and take {released_time}.
      zh: 两次调用都不持有 GIL，并行执行，用时 {released_time}。
  - id: holds
    label: {en: PyDLL keeps it, zh: PyDLL 不释放 GIL}
    headline:
      en: Each call keeps the GIL, so they run one after the other, in {held_time}.
      zh: 每次调用都持有 GIL，只能先后执行，用时 {held_time}。
    replace: [{old: CDLL, new: PyDLL}]
    with: ["calls={libc.qsort: [native: 50ms]}", "threads.caller.steps[1].gil=holds"]
beats:
  - id: holds
    number: 1
    variant: holds
    caption:
      en: Two threads call a C function that keeps the GIL. C is no help here. One call runs at a time, for {held_time} in all.
      zh: 两个线程调用一个不释放 GIL 的 C 函数。用了 C 也无济于事：同一时刻只有一个调用在执行，共用时 {held_time}。
  - id: releases
    number: 2
    variant: holds
    beside: releases
    caption:
      en: Release the GIL around the same function, and the calls run in parallel. The time falls from {held_time} to {released_time}.
      zh: 调用同一个函数时释放 GIL，两次调用就能并行，用时从 {held_time} 降到 {released_time}。
try:
  - text:
      en: Set `THREADS` to 4. What limits the program now?
      zh: 把 `THREADS` 改成 4。现在限制程序速度的是什么？
    answer:
      en: The two cores. The threads wait for a core and not for the GIL, so the job takes twice as long.
      zh: 是两个核心。线程等的是核心而不是 GIL，所以用时翻倍。
    variant: releases
    with: [THREADS=4]
    claim: within(it.wall_s / released_time, 1.8, 2.2) && it.cores_busy > 1.8
  - text: {en: Now give those four threads four cores., zh: 再给这四个线程四个核心。}
    answer:
      en: Four calls take about as long as two did. Without the GIL, each core adds speed.
      zh: 四次调用的用时和原来两次差不多。不受 GIL 限制时，每多一个核心就多一份速度。
    variant: releases
    with: [THREADS=4, cores=4]
    claim: it.wall_s < 1.1 * released_time
figures:
  released_cores: releases.cores_busy
  released_time:
    is: time(releases.wall_s)
    label: {en: GIL released, zh: 释放 GIL}
  held_time:
    is: time(holds.wall_s)
    label: {en: GIL kept, zh: 不释放 GIL}
claims:
  - released_cores > 1.9 && !has(releases.findings)
  - holds.cores_busy < 1.05 && held_time > 1.9 * released_time
