note.deadlocked: 所有线程在 {1} s 内都没有动静，程序被视为死锁并已停止，因此没有报告轮数和计数器。
note.overran: 有线程在运行时长结束后仍久久持有 GIL，程序已从外部停止，因此没有报告轮数和计数器。
note.many_interpreters: 解释器超过 {1} 个，后来者沿用已结束者的泳道。
note.many_threads: 线程非常多，后来者沿用已结束者的泳道。
note.threads_not_recorded: 部分线程未被记录：上限为同时 {1} 个。
note.names_not_recorded: 部分函数名未被记录：上限为 {1} 处。
note.no_symbols: 只有 2.7 以及 3.7 起的版本，才能不靠符号表找到 GIL
note.python2_gil: Python 2 启动线程后才有 GIL；在此之前，主线程显示为持有 GIL。
note.python2_limits: Python 2 无法记录垃圾回收的停顿和函数名。
note.gil_off: 这个自由线程版 Python 启动时关闭了 GIL。没有 GIL 时，锁、休眠和回收的记录是精确的，但线程在计算还是在等待 I/O 则来自采样。
note.gil_on: 这个自由线程版 Python 打开了 GIL：PYTHON_GIL=1、-X gil=1 或需要 GIL 的扩展模块都会如此。
note.killed: 有些进程被终止了。每个进程显示到它收到信号时，或最后一次被看到存活时为止。
note.buffer_cut: 文件大小的上限（ulimit -f）把 --buffer 压到了 {1} KiB。
note.outlived: 录制随命令一起结束，而它启动的某个 Python 当时仍在运行。
note.signalled: 程序被 {1} 终止。
note.events_lost: 程序产生事件的速度超过了保存的速度，丢失了 {1} 个事件。加大 --buffer 可能有帮助。
note.stopped: 进程 {1} 在 {2} 处被暂停（如 Ctrl-Z 或 SIGSTOP），持续约 {3}。它的泳道在那里是空的，这段时间不归咎于任何线程。
note.longest_stop: 这是 {1} 次暂停（按进程计）中最长的一次。
note.unrecorded: "{1} 未被记录：{2}。"
note.fewer_cores: 实验要求 {1} 个核心，实际在本机可用的 {2} 个核心上运行。
note.other_python: 实验要求 Python {1}，实际使用的是 {2}。
note.other_python_lock: 实验要求 Python {1}，实际使用的是 {2}。从 3.13.1 起，Lock 才会直接交给等待者。
note.own_machine: 实验中的机器和开销只对模型有效；这里用的是本机的。
note.no_quota: CPU 配额没有生效：真实运行只受它所在容器的配额限制。
note.one_core: 在 {1}% 的时间里，本机内核把各线程放在 {2} 个核心中的同一个上轮流运行，而模型会用上每个空闲核心。给每个线程设置各自的 affinity，即可把它们分开。
note.processes_as_threads: 这里的各个进程其实是同一进程中的线程，各有自己的 GIL。
note.host_machine: 机器配置只决定 Python 的速度；内核及其开销都是本机的。
note.affinity_wrapped: affinity 指定了本机没有的核心，已回绕到现有的核心。
note.affinity_failed: 无法把线程固定在各自的核心上：{1}。
note.priority_failed: 无法设置优先级：{1}。
note.low_priority: 本进程的优先级已经很低，所以各线程的优先级差距比要求的小。
note.chrome_export: Chrome 导出只保留 GIL、线程和核心。轮数、锁、队列、计数器、延迟和信号只存在于轨迹文件中。
note.export_begins: 这份导出从运行的第 {1} 开始。
note.holds_overlap: 文件中有 {1} 次持有与下一次重叠，均显示为在下一次开始时结束。
note.per4m: 来自 per4m，它会略去不足 1 µs 的持有。离开 GIL 的时间显示为 I/O，切换间隔按 5 ms 计。
note.sampled: 约每 {1} 采样一次：更短的持有或等待可能缺失或偏长，次数也偏少。切换间隔按 5 ms 计。
note.one_thread: 文件中只有一个线程。加上 -a，分析器才会对其他线程采样。
note.ruby: 这是 gvl-tracing 记录的 Ruby GVL。文件没有说明线程为何离开锁，所以这类时间大多显示为 I/O。
note.ractors: 有线程同时运行，所以它们显示在不同的锁下，正如每个 Ractor 各有一把锁。文件没有标明 Ractor，哪些线程共用一把锁是推断出来的。
note.no_closing_bracket: 文件缺少结尾的括号，可能已被截断。它到 {1} 为止。
note.intact_part: 只显示完好的部分，到 {1} 为止：{2}。
note.gzip_unchecked: 文件在最后一个事件之后被截断，因此无法核对 gzip 校验和。
note.first_part: 只显示前 {1} s：在第 {3} 字节之后，{2}。
note.other_user: 它以另一个用户的身份运行
note.not_cpython: 它不是 CPython
note.never_reported: 它从未连上记录器：它属于另一个用户、在沙箱中、以 RTLD_DEEPBIND 加载，或从未启动
note.no_probe: 它没有加载探针：它或启动它的程序是静态链接的、setuid 的、属于另一个用户或在沙箱中
note.no_function_names: 未记录函数名：这需要 Python 3.9 至 3.15 的普通版本。
note.no_failed_wakeups: 未记录无效唤醒：这需要 glibc 2.21 或更高版本。
note.no_collections: 未记录垃圾回收的停顿：探针无法把自己加入 gc.callbacks。
note.many_gils: 部分子解释器未被记录：每个进程的上限为同时 255 把 GIL。
note.static: 它是静态链接的
note.foreign: 它是为另一种架构编译的
note.privileged: 它启动时的权限与父进程不同，例如 setuid 程序
note.unreadable: 它的文件不可读
note.out_of_reach: 它以另一个用户的身份启动，或在 chroot、沙箱中启动，无法连接到记录器
note.large_environment: 它的环境变量太多，无法加入探针
note.host_engine: 线程和 futex 是真实的，但没有 Python：它的工作以及套接字和启动线程的开销都由空转代替，时长取自模型。
note.no_stacks: 未记录调用栈：这需要 Python 2.7、3.7 至 3.15 的普通版本，或自由线程版 3.13、3.14。
note.no_samples: gilscope 无权读取某个进程的内存，因此未对运行中的线程采样。只有线程停下之处的调用栈是已知的。
note.many_functions: 调用栈中缺少一些函数：每个进程最多记录 {1:,} 个。
note.many_stacks: 一些调用栈缺少最内层的栈帧：最多记录 {1:,} 个不同的调用栈。
note.python2_collector: Python 2 无法记录垃圾回收的停顿。
note.no_gil: 这个自由线程版 Python 启动时关闭了 GIL。锁、休眠、轮询、读取和垃圾回收的记录是精确的；其他阻塞调用来自采样。
note.last_part: "这是一份记录的最后一段，从程序启动后 {1} 开始。"
note.ring_full: "飞行记录器的内存只容得下最后 {1}。"
note.disturbed: "程序每秒释放 GIL {1:,} 次。录制会延长每次持有，从而改变争抢 GIL 的结果：不录制时，它可能快得多，也可能更慢。"
