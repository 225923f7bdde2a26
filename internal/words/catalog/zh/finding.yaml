finding.thrashing: 被唤醒的线程在 {2} 内有 {1}发现 GIL 已被抢回：平均每 {3} 就有一次无效唤醒。
finding.convoy: "{1} 每次只让出 GIL {2}，之后却平均要等 {3} 才能从 {4} 手中拿回。"
finding.starvation: "{1} 等待 GIL 长达 {2}，其间别的线程获取了 GIL {3}。"
finding.long_hold: "{1} {3}连续持有 GIL {2}，{4} 为此等了 {5}。"
finding.global_pause: 虽然没有 GIL，{1} 为回收垃圾仍让其他线程停了 {2}，{3} 为此等了 {4}。
finding.throttled: CPU 配额用完了，就绪的线程最多要等 {1} 才到下一个周期。
finding.lost_update: "{1} 的值是 {2:,}，本应是 {3:,}：过时的旧值被写回了 {4}。第一次："
finding.recurrence: 这种情况共 {1:,} 次，合计 {2}。
finding.bursts: 它集中出现在 {1:,} 个时段，占从首次到末次这段时间的 {2:,}%：只有多个线程同时需要 GIL 时才会颠簸。
finding.and_others: "{1} 等线程"
finding.inversion: "{1} 等待 GIL {2}，其间优先级更低的 {3} 一直没有释放它。"
finding.inversion_passed_over: "{1} 等待 GIL {2}，其间被优先级更低的 {3} 抢先了 {4}。"
finding.hold_in_native: 在 C 代码中
finding.hold_off_core: 在未占用核心的情况下
finding.hold_to_collect: 为回收垃圾而
finding.signal_delay: 一个信号等了 {1} 才得到处理。
finding.signal_unhandled: 一个信号过了 {1} 仍未得到处理。
finding.signal_main_thread: 只有主线程能处理它，而 {1} 当时{2}。
finding.signal_releases: 其间 GIL 被释放了 {1}。
finding.race: "{1} 的一次更新丢失了：{2} 在第 {3} 行读取了它，{4} 在第 {5} 行写入了它，接着 {2} 在第 {6} 行把它覆盖了。"
finding.race_tasks: "{1} 的一次更新丢失了：一个任务在第 {2} 行读取了它。该任务等待期间，同一线程在第 {3} 行写入了它，随后该任务在第 {4} 行覆盖了这次写入。"
finding.race_count: "这种情况发生了 {1}。"
finding.race_count_least: "这种情况至少发生了 {1}。"
finding.overwrite: "{1} 读到 {2:,}，随后 {3} 写入 {4:,}，接着 {1} 又用 {5:,} 把它覆盖了。"
finding.miscount: "{1} 读到的计数是 {2:,}，随后 {3} 写入 {4:,}，接着 {1} 又用 {5:,} 把它覆盖了。"
finding.refcount_cancelled: "{1} 的引用计数碰巧正确，只因错误相互抵消"
finding.refcount_freed: "{1} 被释放时，真实的引用数还是 {2:,}"
finding.refcount_leaks: "{1} 将会泄漏，它的引用计数是 {2:,}，本应是 {3:,}"
finding.refcount_low: "{1} 将被过早释放，它的引用计数是 {2:,}，本应是 {3:,}"
finding.refcount_race: "{1}：线程修改它时发生了 {2}竞态。第一次："
finding.more_clauses: "{1}；另有 {2} 个"
finding.deadlock: 死锁：{1}。
finding.stall: 再也没有线程能够运行。
finding.stall_of: 再也没有线程能够运行：{1}。
finding.times: "{1:,} 次"
