export.unknown_format: 没有名为 {1:.20q} 的格式；可选的有 {2}
export.one_run: "{1} 只能容纳一次运行；只有 html 和 svg 能容纳对比"
export.too_many_runs: 一次对比最多有 {1} 次运行
export.python_needs_experiment: 只有实验才能写成 Python，而这是轨迹
export.long_text: 标题、说明、名称或备注最多 {1} 个字符
export.unknown_theme: 没有名为 {1:.20q} 的主题；可选的有 light 和 dark
export.too_many_lanes: 图中会有 {1} 条泳道，而上限为 {2}；请折叠泳道，或导出 html
export.negative_time: 时间不能为负
export.empty_range: 范围的终点 {1} 不晚于起点 {2}
export.too_long: 运行时长超过了 104 天的上限
export.unknown_weight: 没有 {1:.20q} 这种权重；可选的有 {2}
export.bad_lesson: 请求必须包含一节 JSON 格式的课程，且至少有一个变体
export.long_lesson: 导出的课程最多有 {1} 个变体和同样多的幻灯片
