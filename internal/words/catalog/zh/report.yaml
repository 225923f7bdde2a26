report.replay_columns: 记录 → 重放|循环|每秒轮数|持有 GIL|等待 GIL|误差
report.no_fix: 没有可建议的改进方案。
report.fixes: 建议依次尝试：
report.more_fixes: 还可以：{1}。
report.no_prediction: 无法预测：{1}。
report.also: 此外，{1}。{2}
report.range: "{1}，从 {2} 到 {3}"
report.remark: "{1}（{2}）"
report.worst: 最长的等待：{1} 从 {3} 起等了 {2}{4}{5}。
report.worst_holder: ，排在 {1} 之后
report.worst_site: ，后者位于 {1}
report.worst_split: 从被唤醒到再次空闲的 {1} 里，它等待 GIL {2}{3}，运行 {4}，阻塞 {5}。
report.worst_core: ，等待核心 {1}
report.holder_columns: 持有者|持有 GIL|造成的等待|占比
report.step_columns: 步骤|最长的持有|造成的等待|占比
report.function_columns: 函数（采样）|最长的持有|造成的等待|占比
report.pair_columns: 谁在等|等的是谁|等待
report.call_columns: 受护航效应影响的线程|释放 GIL 的位置|次数|调用耗时|随后等待
report.split_columns: 时间的去向|等待 GIL|等待核心|运行|阻塞
report.pace.computing: 持续计算
report.pace.closed: 闭环
report.pace.timed: 定时
report.pace.open: 开环
report.pace.fed: 由别的线程供给
report.unknown_cause: "{1:q} 不是原因；请给出 any、{2} 之一，或带引号的比较，例如 'job_p99>50ms'"
report.unknown_figure: "{1:q} 不是可用的指标；请给出 {2} 之一"
report.not_a_share: "{1:q} 不是百分比（例如 10%）"
report.fails: "检查未通过：{1}"
report.cannot_pass: "这份记录无法判断"
report.has_cause: "结论中包含原因 {1}"
report.no_figure: "没有接收任务的线程，所以记录中没有 {1}"
report.over_limit: "{1} 为 {2}，超过了 {3}"
report.line: 问题所在的行：{1}
report.source_changed: 这个文件在录制之后被修改过，行号可能已经变了。
report.handler_columns: 最慢的任务（按处理函数）|任务数|中位数|最慢|最慢一次的时间去向
report.part_running: 运行
report.part_gil: 等待 GIL
report.part_core: 等待核心
report.part_lock: 等待锁
report.part_blocked: 阻塞
report.part_collector: "{1} 用于垃圾回收"
report.part_separator: ，
report.unchecked: 未检查：
report.more: 加上 --detail 可查看谁在等谁；用 gilscope serve 可查看火焰图。
