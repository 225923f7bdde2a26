run.busy: 服务器繁忙
run.abandoned: 这次运行无人观看，已被停止
run.busy_shutting_down: "{1}：它正在关闭"
run.busy_with_runs: "{1}：上限为同时 {2} 次运行"
run.task_limit: 同时进行的任务数上限（100,000 个）
run.request_limit: 排队请求数的上限（2,000,000 个）
run.run_memory: 单次运行的内存上限（{1} MiB，见 --max-memory）
run.all_memory: 全部运行的内存上限（{1} MiB，见 --max-memory）
run.gave_way: "{1}：达到了{2}，这次运行已让位给另一次"
run.time_limit: 计算时间的上限（{1}）
run.cannot_start: 运行无法开始，因为{1}
run.step_limit: 模型步数的上限（{1} 步）
run.partial: 这次运行不完整：只有前 {1}，此时{2}。
run.reached: 达到了{1}
run.day_limit: 模拟时长的上限（100 天）
