- title: {en: "What the GIL is, and why", zh: GIL 是什么，为什么需要它}
  lessons: [what-is-the-gil, refcount-race]
- title: {en: Computing and waiting, zh: 计算与等待}
  lessons: [dead-loop, countdown, io-threads]
- title: {en: Races and locks, zh: 竞态条件与锁}
  lessons: [bytecode, lost-update, gil-and-lock, check-then-act, deadlock, condition-event]
- title: {en: Processes and free threading, zh: 多进程与自由线程}
  lessons: [cpu-processes, pools, free-threading, free-threading-races]
- title: {en: Other ways to run tasks, zh: 运行任务的其他方式}
  lessons: [asyncio, subinterpreters]
- title: {en: How threads take turns, zh: 线程如何轮流持有 GIL}
  lessons: [thrashing, priority-inversion, timed-gil, convoy, starvation, priority-gil]
- title: {en: "C code, signals and the collector", zh: C 代码、信号与垃圾回收}
  lessons: [long-call, ctrl-c, ctypes, ctypes-callback, garbage-collection]
