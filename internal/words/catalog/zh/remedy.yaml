remedy.check_interval: 把检查间隔设为 {1:,}
remedy.call_at_start: 启动时调用一次即可。
remedy.switch_interval: 把切换间隔设为 {1}
remedy.release: 在 {1} 的长调用里释放 GIL
remedy.release_how: 这个调用每次占用 GIL 约 {1}。C 代码只有在不碰 Python 对象时才能释放它；如果代码不是你的，可以换一个会释放 GIL 的库。
remedy.process: 把 {1} 移到进程里
remedy.processes: 让每个 {1} 使用单独的进程
remedy.process_how: 进程有自己的 GIL，但不共享对象。复制大的参数和结果也要花时间，这里没有计入。
remedy.subinterpreter: 把 {1} 移到子解释器里
remedy.subinterpreter_how: 每个子解释器有自己的 GIL，但仍在同一进程内。需要 Python 3.14，扩展模块也必须支持。
remedy.offload: 把 {1} 的重活交给进程池
remedy.offload_how: 它每次连续计算约 {1}。只把这一部分交给进程池，然后等待结果。
remedy.resize: 把 {2} 的线程数从 {3:,} 改为 {1:,}
remedy.resize_how: 调整线程池的大小。前提是同样的工作可以分给任意数量的线程；如果每个线程只服务一个客户端，就不适用。
remedy.pin: 把程序绑定到一个核心
remedy.pin_how: 这样 GIL 不再在核心之间转移，但 C 代码也无法再与 Python 并行。
remedy.free_threading: 去掉 GIL 运行
remedy.free_threading_how: 录制看不出线程共享了什么，所以给出范围：从全部共享到完全不共享。尚未适配的扩展模块会让 GIL 重新启用。
remedy.at_best: 最好可
remedy.latency: "{1} 的响应时间{4}从 {2} 变为 {3}。"
remedy.work: "{1} 的工作量{4}从 {2} 个核心变为 {3} 个核心。"
remedy.rate: "{1} 每秒的轮数{4}从 {2} 变为 {3}。"
remedy.up_to: 最多
remedy.slower: "{1} 的响应时间{3}变为 {2} 倍。"
remedy.less_work: "{1} 完成的工作{3}减少 {2:,}%。"
remedy.no_cost: 对其他线程没有代价。
remedy.no_thread: 没有这样的线程
remedy.no_thread_called: "{1}：{2:.80q}；可选的有 {3}"
