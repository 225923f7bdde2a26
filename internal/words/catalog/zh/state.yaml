state.signal_waits: 信号已经等了主线程 {1}，但 {2}。
state.stale_value: "{1} 还以为 {2} 是 {3:,}，其实它已经变成 {4:,} 了。"
state.collecting: "{1} 回收垃圾已有 {2}，其间同一解释器的其他线程都不能运行 Python。"
state.collecting_stopped: 虽然没有 GIL，回收器仍需要堆保持不变：{1} 已回收了 {2}，{3} 已被暂停 {4}。
state.collecting_free_threaded: "{1} 回收垃圾已有 {2}。没有 GIL，所以它在搜索堆的时候会让同一解释器的其他线程停下来。"
state.holder_blocked: "{2} 没有释放 GIL 就阻塞了，所以 {1} 也无法运行。"
state.holder_preempted: "{2} 失去了核心，却没有失去 GIL，所以 {1} 也无法运行。"
state.holder_in_native: "{1} 已等了 {3}，因为 {2} 正在执行的 C 代码既不释放 GIL，也不理会任何请求。"
state.drop_requested: "{1} 已要求 {2} 释放 GIL，后者会在下一个检查点照办。"
state.waiting: "{1} 等 GIL 已有 {3}，它在 {2} 手中。"
state.passed_over: "{1} 已等了 {3}，其间 GIL 却到了 {2} 手中：只有整整一个间隔内没有切换，等待者才能要求释放。"
state.free_waiter_running: GIL 已空闲 {1}，{2} 正在核心上，即将尝试获取它。
state.free_waiter_asleep: GIL 已空闲 {1}，但它不会被直接交给谁：等待者得自己醒来去拿。
state.interval_over: "{1} 的间隔已到，但它要先被唤醒并分到核心，才能要求 {2} 释放 GIL。"
state.interval_left: "{1} 还要再等 {3}，才能要求 {2} 释放 GIL。"
state.repeats: 在这次等待中，这已发生了 {1}。
state.asleep_until_tick: "{1} 阻塞等待，直到 tick 计数用完、{2} 释放 GIL。"
state.on_core_without_gil: "{1} 在核心上，但 GIL 在 {2} 手中，所以它不能运行 Python。"
state.woken_without_core: "{1} 已被唤醒，但还没分到核心，而 GIL 又在 {2} 手中了。"
state.waiting_for_core: "{1} 在等核心，而 GIL 在 {2} 手中。"
state.parallel_gils: "{1} 个线程同时运行 Python，各用各的 GIL。"
state.parallel_free: "{1} 个线程同时运行 Python：根本没有 GIL 要等。"
state.parallel_native: "{1} 个线程同时执行 C 代码，这不需要 GIL。"
state.not_competing: "{1}；它处于阻塞状态，并不争抢 GIL。"
state.alone: "{1} 在运行 Python，没有别的线程要用 GIL。"
state.idle: 没有线程在运行。
state.no_waiters: "{1}，其余 {2} 个线程也都没有在等 GIL。"
state.sentence: "{1}。"
state.throttled: CPU 配额已用完，{1} 要等到 {2} 后的下一个周期才能运行。
state.throttled_holder: 其间它仍持有 GIL。
