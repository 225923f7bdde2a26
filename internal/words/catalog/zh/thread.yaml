thread.absent: 没有运行
thread.running_python: 在运行 Python
thread.holding_native: 在持有 GIL 执行 C 代码
thread.holding_off_core: 持有 GIL 却不在核心上
thread.native: 在执行 C 代码
thread.collecting: 在回收垃圾
thread.releasing: 在释放 GIL
thread.waiting_for_gil: 在等待 GIL
thread.waiting_for_core: 在等待核心
thread.io: 在等待 I/O
thread.sleeping: 在休眠
thread.blocked: 处于阻塞状态
thread.waits_for_gil: "{1} 在等 {2} 持有的 GIL"
thread.waits_for_thread: "{1} 在等 {2} 结束"
thread.waits_for_mutex: "{1} 在等 {2} 持有的互斥锁 {3}"
thread.waits_for_lock: "{1} 在等 {2} 持有的锁 {3}"
thread.is: "{1} {2}"
thread.switching: "{1} 在核心上，正要进入或离开一次等待"
thread.is_off_core: "{1} {2}，但不在核心上"
thread.paused: "{1} 因垃圾回收而被暂停"
thread.waits_for_item: "{1} 在等队列 {2} 中的任务"
thread.waits_for_room: "{1} 在等队列 {2} 腾出空位"
thread.waits_for_result: "{1} 在等 {2} 返回结果"
thread.waits_for_message: "{1} 在等 {2} 上的消息"
thread.on_line: "{1}（第 {2} 行）"
thread.waits_in: "{1} 在 {2} 中等待"
