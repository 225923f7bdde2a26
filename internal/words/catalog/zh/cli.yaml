cli.usage: "{1}\n用法：{2}\n运行 '{3} --help' 可查看详情。"
cli.interrupted: 已中断
cli.fix_needs_output: "--fix 用于选择要写入文件的实验，因此需要 -o"
cli.json_and_output: "--json 和 -o {1} 都会写到标准输出"
cli.no_such_fix: 没有名为 {1:.80q} 的改进方案；请给出序号，或以下之一：{2}
cli.file_changed: 另一个程序写入或清空了这个文件
cli.no_output: 请用 -o 给出要写的文件，或用 - 表示标准输出
cli.drawn_by_browser: "{1} 由浏览器绘制：请从页面导出，或使用 --format svg"
cli.no_format: 从名称 {1:q} 看不出格式，请给出 --format
cli.too_many_names: 名称的个数多于运行的次数；请为每次运行各给一个 --name
cli.too_many_rows: "{1} 个事件超过了电子表格能打开的行数；可用 --from 和 --to 选取一部分"
cli.one_run: "{1} 只能容纳一次运行，所以只导出链接所对比的第一次"
cli.real_run_left_out: 链接所对比的一次真实运行已被略去，因为只有它的服务器保存着它
cli.set_on_trace: "--set 用于修改实验，而 {1} 是轨迹"
cli.bad_set: "--set：{1}"
cli.bad_flag: "--{1}：{2}"
cli.not_writable: 该描述符不可写
cli.is_trace: "{1} 是轨迹，不是实验；请改用 gilscope report 或 gilscope serve"
cli.no_such_variant: 课程 {1} 没有变体 {2:q}；它有 {3}
cli.other_model: 这个链接生成于模型 {1}，而当前是模型 {2}：数字可能不同
cli.is_directory: "{1} 是目录，不是文件"
cli.unknown_input: "{1:.200q} 不是文件、课程或链接；{2}"
cli.empty_output: 输出的名称为空
cli.overwrites_input: 输出会覆盖输入 {1}
cli.trace_to_terminal: 标准输出和标准错误上还有其他文本，不能写入轨迹；请用 -o 给出一个文件
cli.overwrites_other: "-o 会覆盖 {1}，而它不是轨迹；请换一个名称，或先删除它"
cli.cannot_write: 无法写入 {1}：{2}
cli.real_file_constants: 真实的解释器会原样运行 {1}，所以 --set 无法修改其中的常量；请直接编辑该文件
cli.calls_needs_program: "--calls 需要一个 Python 程序"
cli.empty_range: "--to 必须晚于范围的起点"
cli.range_after_end: 范围从 {1} 开始，但运行在 {2} 就结束了
cli.directory: 这是目录，不是文件
cli.negative_budget: "--max-time 和 --max-steps 不能为负"
cli.python_bin_needs_engine: "--python-bin 需要 --engine cpython"
cli.no_such_template: 没有名为 {1:.80q} 的模板；{2}
cli.bad_runs: "--runs 为 {1}；它应为 1 至 {2}"
cli.not_measurements: "{1} 不是 verify --save 写出的文件：{2}"
cli.see_lessons: gilscope lessons 会列出全部课程
cli.see_templates: gilscope template 会列出全部模板
cli.running: 正在运行
cli.calibrating: 正在校准
cli.sweeping: 正在遍历参数
cli.measuring: 正在测量
