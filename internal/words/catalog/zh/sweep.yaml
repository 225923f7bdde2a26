sweep.partial: 有些运行被 --max-time 或 --max-steps 截断；它们的点标记为不完整
sweep.deadlocked: 有些运行发生了死锁；它们的点把这些运行计为死锁
sweep.only_model: 只有模型能做参数遍历
sweep.settings: 参数遍历可以改变 1 至 {1} 项设置，不能是 {2} 项
sweep.varied_twice: 设置 {1:.80q} 被改变了两次
sweep.no_value: 设置 {1:.80q} 缺少取值
sweep.seeds: 参数遍历的种子数应为 1 至 {1}，不能是 {2}
sweep.too_many_points: 参数遍历有 {1} 个点；上限为 {2}
sweep.too_many_runs: 参数遍历有 {1} 次运行；上限为 {2}
sweep.too_many_steps: 参数遍历有 {1} 个点，每个点 {2} 个步骤；上限为总共 {3} 个步骤
sweep.at_point: 当 {1:.200s} 时：{2}
sweep.bad_axis: "{1:.80q} 应由设置、= 和取值组成，例如 cores=1,2,4"
sweep.too_many_values: 一项设置最多有 {1} 个取值
sweep.ambiguous_comma: "{1:.80q} 可能是一个值，也可能是两个；数字内部不要写逗号，其余逗号后面都加一个空格"
sweep.ambiguous_space: "{1:.80q} 可能是一个值，也可能是多个；请用逗号分隔各个值，数字内部不要有空格"
sweep.fractional_range: 范围 {1:.80q} 的两端应为整数，例如 1..8；其他取值请逐个列出
sweep.bad_range: 范围 {1:.80q} 应当递增，且最多包含 {2} 个值
