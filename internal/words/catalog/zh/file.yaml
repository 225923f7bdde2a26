file.bad_block: 有一个事件块已损坏
file.cannot_number: 无法为 {1} 个核心和 {2} 个线程编号
file.bad_interpreter: 线程 {1:q} 位于 {2} 号解释器，而解释器共 {3} 个
file.bad_step: 指令 {1:q} 位于 {2} 号步骤，而步骤共 {3} 个
file.scheduling_changes: 调度事件不能中途开始或停止
file.list_shrank: "{1} 的数量从 {2} 减少到了 {3}"
file.newer_export: 这份导出的格式为 {1}，而此 gilscope 读取格式 {2}：请升级 gilscope
file.impossible_range: 导出文件的时间范围无效
file.unknown: gilscope 不认识这种轨迹：它能读取自己的轨迹和 Chrome 导出、gvl-tracing、per4m，以及 Python 的 profiling.sampling --gecko。可以这样生成：{1}
file.cut_off_at: 文件在第 {1} 字节处被截断
file.damaged_after: 文件在第 {1} 个事件之后损坏
file.no_lock_data_before: "{1}，此前没有任何锁的数据"
file.no_lock_data: 此文件没有锁的数据{1}，无法显示谁持有 GIL。请这样录制：{2}
file.bad_gzip_header: 文件的 gzip 头已损坏：{1}
file.empty: 文件是空的
file.is_course: 这是课程，不是轨迹；请在页面中打开它
file.is_report: 这是 gilscope 输出的报告；请打开它所描述的轨迹
file.gzip_cut_off: gzip 被截断：{1}
file.gzip_corrupt: "{1}：gzip 数据有误，任何部分都不可信"
file.no_origin: 轨迹没有说明它来自模拟、实测还是采样
file.not_trace: 这不是 gilscope 的轨迹
file.newer_trace: 这份轨迹的格式为 {1}，而此 gilscope 读取格式 {2}：请升级 gilscope
file.stray_chunk: 文件中有不该出现的数据块
file.large_chunk: 文件中有数据块超过 {1} MiB 的上限
file.no_events: "{1}（第 {2} 字节处），此前没有任何事件"
file.long_name: 文件超过了上限：单个名称 {1} KiB
file.undescribed: 它引用了轨迹中没有描述的对象
file.out_of_order: "{2} ns 处的 {1} 出现在 {3} ns 处的事件之后"
file.at_event: "{2} ns 处的 {1}：{3}"
file.cut_off: 文件被截断
file.damaged: 文件已损坏
file.bad_description: 轨迹的描述已损坏
file.impossible: 轨迹自相矛盾：{1}
file.no_description: 轨迹自相矛盾：事件出现在它们的描述之前
file.impossible_event: 轨迹自相矛盾：第 {1} 个事件（{2}）：{3}
file.no_end: 轨迹没有结尾
file.over_limit: 文件超过了上限：{1}
file.limit_value: 单个值 {1} MiB
file.limit_tracks: "{1} 条轨道"
file.limit_slices: "{1}00 万个区段"
file.limit_expanded: 解压后 {1} MiB
file.limit_days: "{1} 天"
file.limit_memory: 内存 {1:,} 字节
file.viztracer: （viztracer 记录的是函数调用）
file.py_spy: （py-spy 对调用栈采样，即使加上 --gil，它的区段也不是持有）
file.is_program: "这是 Python 程序，不是轨迹；可以用 gilscope run -o 生成它的轨迹"
