event.start: "{1} 启动。"
event.finish: "{1} 结束了。"
event.loop: "{1} 完成了一轮循环。"
event.signal_arrives: 信号到达，只有主线程 {1} 能处理它。
event.signal_handled: 信号到达 {2} 之后，{1} 开始处理它。
event.lost: 记录在此处丢失了 {1:,} 个事件。
event.request_free: "{1} 申请 GIL，此刻它是空闲的。"
event.request_held: "{1} 申请 GIL，但它在 {2} 手中。"
event.drop_request: "{1} 等了 {3} 之后，要求 {2} 释放 GIL。"
event.timer_restarts: "{1} 等待超时，但其间 GIL 已经换过持有者，只好重新计时。"
event.timeout: "{1} 等满了一个切换间隔，等待超时。"
event.retake: "{1} 释放 GIL 仅 {2} 就又抢了回去，{3} 还没来得及获取。"
event.take_back: 没有别的线程要用 GIL，{1} 又把它拿了回来。
event.take: "{1} 拿到了 GIL。"
event.hand_off_ahead: GIL 从 {2} 转到 {1} 手中，而 {3} 其实等得更久，已有 {4}。
event.hand_off: GIL 从 {2} 转到 {1} 手中，后者等了 {3}。
event.failed_wakeup: "{1} 被唤醒了，但 GIL 已被 {2} 抢先拿走。"
event.failed_wakeup_after: "{1} 过了 {3} 才醒来，GIL 已被 {2} 抢先拿走。"
event.release_for_signal: 有信号在等主线程，所以 {1} 只过一个 tick 就释放 GIL。
event.release_at_tick: tick 计数用完，{1} 释放 GIL，并且马上会再去申请。
event.release_on_request: "{1} 看到释放请求后让出 GIL，在别的线程拿到 GIL 之前不能再申请。"
event.release_for_io: "{1} 释放 GIL 去做 I/O。"
event.release_for_sleep: "{1} 释放 GIL 去休眠。"
event.release_for_native: "{1} 释放 GIL 去执行 C 代码。"
event.release_to_block: "{1} 释放 GIL，去等待锁、队列或线程。"
event.release_last: "{1} 最后一次释放 GIL。"
event.release: "{1} 持有 {2} 之后释放了 GIL。"
event.wake: "{1} 的等待结束了，现在它需要一个核心。"
event.wake_for_gil: "{2} 唤醒了 {1}，但 GIL 不会为它保留：{1} 要先被调度到核心上，再去争抢。"
event.wake_by: "{2} 唤醒了 {1}。"
event.on_core: "{1} 就绪 {3} 之后得到了核心 {2}。"
event.preempt_holder: 操作系统收走了 {1} 的核心 {2}，但 GIL 仍在它手中。
event.preempt: 操作系统收走了 {1} 的核心 {2}。
event.block_for_gil: "{1} 进入阻塞状态，等待 GIL 被释放。"
event.block: "{1} 阻塞，让出核心 {2}。"
event.lock_handed_on: "{1} 需要锁 {2}，但它已被交给另一个等待者。"
event.lock_wait: "{1} 需要锁 {2}，但它在 {3} 手中。"
event.lock_acquire: "{1} 拿到了锁 {2}。"
event.lock_release: "{1} 释放了锁 {2}。"
event.join_wait: "{1} 开始等待 {2} 结束。"
event.put: 一个任务进入队列 {1}，其中现有 {2:,} 个。
event.get: "{1} 从队列 {2} 取走一个任务，还剩 {3:,} 个。"
event.job_due: "{1} 有一个任务到期。"
event.job_start: "{1} 开始处理一个 {2} 前到期的任务。"
event.job_finish: "{1} 完成了一个任务，距到期已过 {2}。"
event.load: "{1} 读取 {2}，值为 {3:,}。"
event.lost_update: 一次更新丢失了：{1}
event.store: "{1} 把 {3:,} 写入 {2}。"
event.miscount: 引用计数出错了：{1}
event.refcount: "{1} 把 {2} 的引用计数从 {3:,} 改为 {4:,}。"
event.free: "{2} 的计数变为零，{1} 释放了它；真实的引用数是 {3:,}。"
event.collect_start: "{1} 自己动手回收第 {2} 代对象：并没有专门的回收线程。"
event.collect_end: 回收结束，用时 {1}。
event.allocate_temporary: "{1} 创建了 {2:,} 个对象，它们随即因引用计数归零而释放。"
event.allocate_cycles: "{1} 丢弃了 {2:,} 个循环引用的对象，只有回收器能释放它们。"
event.allocate_kept: "{1} 创建并保留了 {2:,} 个对象。"
event.instruction: "{1} 执行 {2}。"
event.instruction_checks: "{1} 执行 {2}，这条指令之后可能发生切换。"
event.instruction_no_check: "{1} 执行 {2}，这条指令之后不会发生切换。"
event.ended_finished: 程序运行完毕。
event.ended_schedule: 指定的调度到此为止。
event.ended_time_up: 运行时间已到。
event.ended_by_signal: 信号处理函数结束了程序。
event.ended_early: 轨迹到此为止，但程序当时并未结束。
event.condition_wait: "{1} 开始在 {2} 中等待。"
event.lock_give_up: "{1} 不再等待锁 {2}。"
event.condition_over: "{1} 结束了在 {2} 中的等待。"
event.print: "{1} 输出 {2:q}。"
