summary.heading: "{1}：{2}"
summary.engine: "{1} 引擎"
summary.cores: "{1} 个核心"
summary.more: 另有 {1} 个，--json 会全部列出
summary.partial: 不完整
summary.ending.time-up: 时间已到
summary.ending.stalled: 永久阻塞
summary.ending.interrupted: 被中断
summary.time: 时长
summary.exit_code: 退出码
summary.cores_busy: 繁忙的核心
summary.acquires: 获取
summary.handoffs: 交接
summary.failed_wakeups: 无效唤醒
summary.checksum: 校验和
summary.not_measured: 未测量
summary.unknown: 未知
summary.thread_columns: 线程|轮数|持有 GIL|占比|等待|p50|p99|最长
summary.series_columns: 任务|到达|完成|超时|p50|p99|最长
summary.counter_columns: 计数器|值|若为原子操作
summary.no_findings: 未发现已知问题。这只排除了 gilscope 能识别的几类问题；运行得好不好，还要看各项数据。
summary.unchecked: 这份轨迹无法显示以下情况，因此未作检查：{1}。
summary.machine.this machine: 本机
