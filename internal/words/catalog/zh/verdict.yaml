verdict.other_threads: 其他线程
verdict.thread_group: "{1} ×{2}"
verdict.code_before: "{1} 之前的代码"
verdict.cause_contention: 线程在争抢 GIL
verdict.cause_long_hold: 长时间持有让其他线程停顿
verdict.cause_collector: 循环引用的垃圾回收让程序停顿
verdict.cause_cores: 核心不够用
verdict.cause_quota: CPU 配额用完了
verdict.cause_lock: 线程在锁上排队
verdict.cause_full_pool: 线程池已满
verdict.cause_connections: 连接池已满
verdict.cause_nothing: 没有线程被拖住
verdict.cause_unknown: 这份记录无法判断
verdict.title_unrecorded: 这份记录无法判断：有 Python 进程未被记录
verdict.title_recorded_part: 在已记录的部分中，{1}
verdict.title_nothing: 没有问题：{1}
verdict.title_unknown: 不是 GIL；其他原因{1}
verdict.title_contention: 是 GIL：线程在争抢它
verdict.title_gil: 是 GIL：{1}
verdict.title_partly: 主要不是 GIL：{1}
verdict.title_not_gil: 不是 GIL：{1}
verdict.unrecorded: 未被记录：{1}。以下内容只适用于程序的其余部分。
verdict.no_threads: 这段时间内没有存活的线程。
verdict.too_short: 记录太短：只有 {1}，而下结论至少需要 {2}。请在程序变慢时多录制一会儿。
verdict.few_samples: 它每 {1} 采样一次，{2} 内的样本太少：下结论至少需要 {3} 个。gilscope record 能记下每个事件。
verdict.one_thread_sampled: 它只采样了一个线程，看不出谁在等谁。gilscope record 能记下每个线程。
verdict.quota_not_recorded: 这次运行有 CPU 配额，而这个文件没有记下配额何时让它停顿。轨迹文件会记下。
verdict.events_lost: 缺失的事件太多：丢失 {1:,} 个，保留 {2:,} 个。请加大 --buffer 重新录制，或选择一段没有丢失的时间。
verdict.title_unsure: 这份记录无法判断
verdict.gil_cleared_ruby: 没有线程因 GIL 损失多少时间。这个文件不含核心、锁和队列的信息。
verdict.gil_cleared: 没有线程因 GIL 损失多少时间。这个文件不含核心、锁和队列的信息；gilscope record 可以记录它们。
verdict.computes: "{1} 有 {2} 的时间在计算：如果嫌慢，请对它的代码做性能分析。"
verdict.mostly_blocked: 线程大多在休眠，或在等待任务或 I/O。
verdict.at_site: 在 {1} 中
verdict.queues_after_calls: 每次调用释放 GIL 之后，线程都要重新排队才能拿回它。
verdict.one_at_a_time: 多个线程都要运行 {1}，但同一时刻只能有一个。
verdict.contention: "{1} 等待 GIL 共 {2}，运行 {3}。"
verdict.held_share: GIL 有 {1} 的时间被持有，{2} 的时间同时有线程在等待。
verdict.chief_holder: "{1} 造成了 {2} 的等待。"
verdict.by_step: 按步骤看
verdict.by_function: 按函数看（采样）
verdict.chief_function: "{1}，{2} 最多，占 {3}。"
verdict.convoy: 护航效应：{1} 在 {2} 中释放 GIL {3}，随后要等 {4} 才能拿回（{5:,} 次调用的平均值）。
verdict.long_hold: "{1} {3}持有 GIL 达 {2}。{4} 只能在字节码之间收回 GIL，无法打断 C 调用。"
verdict.long_holds: 长时间持有
verdict.pauses: "{1}：{2:,} 次，共 {3}。"
verdict.pauses_stopped: "{1}：{2:,} 次，共 {3}，让其他线程停了 {4}。"
verdict.pauses_caused: "{1}：{2:,} 次，共 {3}，造成 {4} 的等待，占全部等待的 {5}。"
verdict.collector: 垃圾回收占了 {1} 的时间，{2} 中的一次持续了 {3}。回收期间，该解释器里的其他 {4} 代码都无法运行。
verdict.collections: 垃圾回收
verdict.cores_used: 程序平均用了 {2} 个核心中的 {1} 个。
verdict.cores_on_wakeups: 其中 {1} 个耗在了等待者对 GIL 的争抢上。
verdict.too_few_cores: 线程已就绪却没有核心可用，共 {1}，工作耗时因此变为 {2} 倍。
verdict.more_threads_than_cores: 忙碌的线程或进程比核心多。
verdict.other_programs: 这些核心的总负载为 {1}，其余被别的程序占用了。
verdict.cores_not_full: 这些核心的总负载只有 {1}：请检查绑核、CPU 配额或突发负载。
verdict.no_spare_core: 线程在等待 GIL，但已没有空闲的核心：即使没有 GIL，它们也要等待核心。
verdict.deadlock: 每个线程都在等待锁、队列或别的线程，谁也无法继续运行。
verdict.no_gil: 这个解释器运行时没有 GIL。
verdict.no_waits: 没有线程等待过 GIL。
verdict.little_waiting: 等待 GIL 只占线程时间的 {1}，最长的一次是 {2}。
verdict.core_waiting: 等待核心占线程时间的 {1}。
verdict.only_delays: 这里只判断线程的延迟。竞态和迟迟未处理的信号列在“发现的问题”中。
verdict.sampled: 这些数字来自每 {1} 一次的采样，更短的持有和等待会被漏掉。
verdict.quota: "程序最多可用 {1} 个核心。它在 {2:,} 个周期（每个 {3}）里用完了配额，线程为等待下一个周期共损失 {4}。线程这样等待时仍持有 GIL。"
verdict.cause_stalled_loop: "耗时的任务卡住了事件循环"
verdict.cause_sharing: "线程争用同一个对象，互相拖慢"
verdict.cause_deadlock: "线程陷入了死锁"
verdict.lock: "{1} 处理任务时，有 {2} 的时间在等待锁，或等待其他只容少数线程同时使用的资源。"
verdict.connections: "{1} 处理任务时，有 {2} 的时间在等待其他线程正在使用的连接，或池中的其他资源。"
verdict.lock_holder: "其中 {2} 的等待结束时，让出锁的线程最后出现在 {1}。"
verdict.sharing: "{1} 处理任务时，有 {2} 的时间耗在其他线程也在使用的对象上。没有 GIL 时，这样的对象要加锁，还要在核心之间来回传递。"
verdict.stalled_loop: "{1} 中的事件循环有 {2} 的时间被卡住，最长一次 {3}。在一个任务交还控制权之前，循环中的其他任务都无法运行。"
verdict.full_pool: "任务在排队等待 {1} 的线程。与此同时，它处理任务的时间有 {2} 花在不需要 GIL 的调用上，增加线程可以让这些时间重叠。"
verdict.time_goes: "任务在你自己的代码上所花的时间，有 {2} 用在 {1}。"
verdict.chief_place: "其中 {2} 发生在 {1}。"
verdict.by_simulated_function: "按函数看"
verdict.late_signal: "一个信号（例如 Ctrl-C）等了 {1}，直到这次调用结束。"
verdict.seeming_deadlock: "最后一次看到这些线程时，它们已经等了 {1}，而且没有其他正在工作的线程能结束这种等待。"
verdict.stuck: "{1} {2}等待。"
verdict.stuck_with_gil: "{1} {2}等待，并且一直持有 GIL。"
verdict.gil_enabled_by: "这个 Python 启动时没有 GIL。导入 {1} 时 GIL 被打开了，因为这个扩展模块没有声明它在没有 GIL 时是安全的。"
verdict.unserved: "{2:,} 个请求中有 {1:,} 个始终没有开始处理。"
verdict.missed: "{2:,} 个任务中有 {1:,} 个错过了截止时间。"
verdict.overloaded: "虽然没有线程被拖住，但请求到达的速度超过了线程的处理速度。"
verdict.late_by_itself: "虽然没有线程损失多少时间，任务仍然错过了截止时间：任务本身的工作，或等待空闲线程，就需要这么久。"
verdict.all_cleared: "没有任务因 GIL、锁、垃圾回收、事件循环卡顿，或等待核心与线程而损失多少时间。"
verdict.busy_pool: "{1} 没有空闲线程，而这份记录看不到它的队列。如果有任务在排队，线程池就太小了。重新录制即可判断。"
verdict.unnamed_waits: "{1} 等待了很久，而这份记录分不清它是在等任务还是在等锁。重新录制即可判断。"
verdict.shared_counts: "多个线程在同时运行 Python。如果它们读取同一批对象，引用计数会在核心之间来回传递，而这在记录中只表现为正常运行。检查方法：用一个线程运行同样的工作；如果每个线程都比它慢得多，就给每个线程各备一份对象。"
verdict.outside_waits: "记录看不到请求在被程序接收之前等了多久，也看不到阻塞的调用为什么慢。请在客户端测量这些。"
verdict.older_recording: "这份较早的记录没有 CPU 配额，而且只知道函数释放 GIL 的位置。重新录制即可看到这些。"
verdict.jobs: "{2} 处理了 {1:,} 个任务，最长的耗时 {3}。因锁损失 {4}，因垃圾回收损失 {5}。"
verdict.tiny_tasks: "{1} 被唤醒处理了 {2:,} 个任务，每个只有 {3}。这么小的任务，发送的开销比执行还大：请用 chunksize 成批发送。"
verdict.always_busy: "{1} 的每个线程都很少空闲，而且大部分时间在调用中等待。如果有任务在队列或限流器里等它们，那就是线程太少了。检查方法：增加线程再比较。"
verdict.title_collector: 循环引用的垃圾回收让程序停顿
verdict.title_collector_with_gil: 循环引用的垃圾回收让程序停顿，并使其他线程拿不到 GIL
