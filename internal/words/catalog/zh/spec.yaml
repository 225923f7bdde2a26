spec.did_you_mean: 是否想写 {1:q}？
spec.ambiguous_comma: "{1} 中的逗号有歧义；请用小数点，且不要加分隔符"
spec.not_duration: "{1} 不是时长；请写一个数字加单位，例如 5ms"
spec.no_unit: "{1} 缺少单位；请加上 ns、us、ms 或 s，例如 {2}"
spec.ambiguous_unit: "{1} 有歧义；毫秒请写 ms，分钟请写 min"
spec.unknown_unit: 未知的单位 {1}；可用的单位有 ns、us、ms、s、min 和 h
spec.under_nanosecond: "{1} 不足一纳秒"
spec.not_amount: "{1} 既不是 5ms 这样的时长，也不是分布；{2}"
spec.bad_distribution: "{1} 应写成 {2:q} 的形式"
spec.bad_uniform: uniform 应先写最短时长，再写最长时长
spec.bad_lognormal: lognormal 应先写大于零的中位数，再写不小于它的第 99 百分位数
spec.too_many_threads: 线程太多（{1} 个）；总数上限为 {2}
spec.same_name: 有两个线程都叫 {1:q}；多个相同的线程请用 count
spec.no_such_core: 没有 {1} 号核心；cores 为 {2}，编号从 0 开始
spec.second_main: "{1:q} 已经是主线程，而主线程只能有一个"
spec.main_elsewhere: 主线程只能位于主进程的主解释器中
spec.same_name_by_count: 有两个线程都叫 {1:q}，其中一个的名称由 count 生成
spec.named_like_member: "{1:q} 是一组相同线程中的一个；请给进程或解释器另取名称"
spec.no_main_for_signals: 只有主线程能处理信号，但所有线程都在其他进程或解释器中
spec.free_bytecode: 执行字节码的耗时不能为零
spec.differs_by_case: "{1} {2:q} 与 {3:q} 只有大小写不同；请统一写法，或改用差别更大的名称"
spec.step_in_call: 调用里不能有 {1} 步骤；请把这部分写在程序里
spec.no_steps: '{1} 缺少 "steps"；它应单独成键，并与 {1} 对齐'
spec.deadline_needs_every: deadline 用于衡量定时器的每一轮，因此需要 "every"
spec.steps_need_callbacks: native 调用只在回调时运行 steps；请设置 "callbacks"
spec.endless_callbacks: 回调无法分布在永不结束的调用中；请重复一个较短的调用
spec.lock_and_mutex: "{1:q} 已经是一个 {2} 的名称；lock 和 mutex 不能同名"
spec.no_such_thread: 没有名为 {1:q} 的线程；{2}
spec.acts_on_itself: 线程不能 {1} 自己
spec.started_twice: "{1:q} 已在 {2} 处启动，而线程只能启动一次"
spec.start_repeats: 这个步骤会运行多次，而线程只能启动一次；请改为给 {1:q} 设置 count
spec.start_may_not_run: 这个步骤可能永远不运行，因此不能启动线程
spec.started_by_many: "{1} 个名为 {2:q} 的线程都会启动 {3:q}，而线程只能启动一次"
spec.starts_main: "{1:q} 是主线程，从一开始就在运行"
spec.nested_loop: 事件循环不能在任务中运行；请给它单独的线程
spec.cannot_await: 任务不能 await {1}；可以 await 的是 io、sleep 和 submit
spec.await_bounded_queue: 任务不能 await 有界队列 {1:q} 的空位；请从 queues 中去掉它的容量
spec.await_inside: 任务不能在 {1} 步骤内 await；若要让等待卡住事件循环，请用带 blocks 的 native
spec.too_many_states: sometimes、reference（每个线程各算一次）和 mutex（每个进程各算一次）步骤太多；上限为 {1}
spec.never_started: 这个步骤永远不会运行：{1:q} 只能由它自己启动的线程来启动
spec.all_daemons: 所有线程都是守护线程，运行会立即结束；请设置 "duration"（运行时长），例如 1s
spec.endless: 这个步骤永不结束，运行会一直持续；请设置 "duration"（运行时长），例如 1s，或把线程设为守护线程
spec.profile_keys: 机器配置文件只有 "costs" 这一个键
spec.profile_empty: 机器配置文件中没有任何开销
spec.too_many_values: 展开别名后值太多；上限为 {1}
spec.value_too_long: "{1} 太长；上限为 {2} 字节"
spec.too_much_text: 展开别名后文本太多；上限为 {1} 字节
spec.expected_scalar: 此处应为单个值，实际是{1}
spec.no_value: 缺少值
spec.found_list: 列表
spec.found_mapping: 键值对
spec.found_nothing: 空的
spec.too_many_steps: 步骤太多；总数上限为 {1}
spec.steps_too_deep: 步骤嵌套太深；上限为 {1} 层
spec.expected_list: 此处应为列表（每项以 "- " 开头），实际是{1}
spec.too_many_items: 项目太多（{1} 项）；上限为 {2}
spec.empty_list: 列表为空；至少需要一项
spec.expected_mapping: '此处应为 "键: 值"，实际是{1}'
spec.merges_too_deep: 合并嵌套太深；上限为 {1} 层
spec.expected_key: 此处应为键，实际是{1}
spec.too_many_entries: 条目太多（{1} 条）；上限为 {2}
spec.given_twice: "{1:q} 出现了两次"
spec.unknown_key: 未知的键 {1}；{2}
spec.missing_key: 缺少 {1:q}
spec.bad_edit: 修改 {1} 应由设置、= 和值组成，例如 cores=1
spec.constant_is_bool: 这个常量应为 True 或 False，而不是 {1}
spec.constant_is_number: 这个常量应为数字，例如 4 或 0.5，而不是 {1}
spec.no_constants: 程序中没有常量；常量是写在所有代码块之外的一行，例如 THREADS = 2
spec.unknown_constant: 程序中没有这个常量；{1}
spec.edit_within_scalar: 单个值中没有 {1}
spec.unknown_setting: 未知的设置 {1}；{2}
spec.no_such_item: 没有第 {1} 项；列表共有 {2} 项，从 0 开始计数
spec.not_index: "{1} 不是从 0 开始的序号"
spec.no_thread_to_edit: 没有名为 {1} 的线程；{2}
spec.choices: 可选的有 {1}
spec.indentation: 缩进有误；这一行前面应有 {1} 个空格，而不是 {2} 个
spec.newer_format: 格式 {1} 需要更新版本的 gilscope；当前版本最高支持格式 {2}
spec.of_experiment: 实验
spec.of_thread: 线程
spec.of_step: 步骤
spec.belongs_to: 它属于{1}，请检查缩进；在这一层，{2}
spec.empty_step: 这个步骤没有说明要做什么；请给它一个键，例如 python、io 或 repeat
spec.two_steps: '{1} 和 {2} 是两个步骤；请在每个前面加上 "- "'
spec.no_options: "{1} 不能与 {2} 同用，后者没有选项"
spec.wrong_option: "{1} 不能与 {2} 同用，后者的选项是 {3}"
spec.add_zero: 加 0 没有任何作用；请换一个数
spec.note_no_gil: Python {1} 没有 GIL，所以 switch_interval 和 check_interval 都不起作用。
spec.note_switch_interval: Python {1} 的 GIL 按 tick 计数，switch_interval 对它不起作用；对应的设置是 check_interval。
spec.note_check_interval: Python {1} 的 GIL 按时间轮换，check_interval 对它不起作用；对应的设置是 switch_interval。
spec.note_cpu_period: 没有 cpu_quota 时，cpu_period 不起作用。
spec.note_python_3_1: Python 3.1 用的是 Python 2 的 GIL。如果想写的是 3.10，请给版本号加上引号。
spec.note_start_method: Python {1} 只能 fork，start_method 对它不起作用。
spec.note_shared_gil: 在 Python {1} 上，子解释器共用所在进程的 GIL；从 3.12 起才能各有一把。
spec.note_unset_local: 局部变量 {1} 在赋值之前就被读取，因此是 0。若要共享，请把它写在 counters 中。
spec.note_local_like_counter: 线程的局部变量 {1} 与一个计数器同名。若它们本是同一个，请把它写在 counters 中。
spec.note_unserved_queue: 请求会到达 {1}，但没有步骤去取。
spec.note_unused_capacity: "{1} 的容量不起作用，因为没有步骤使用这个名称的队列。"
spec.ambiguous_number: "{1} 有歧义；请不要在数字中使用分隔符"
spec.not_whole: "{1} 不是整数"
spec.above_limit: "{1} 太大；上限为 {2}"
spec.negative: "{1} 是负数；至少应为 {2}"
spec.below_limit: "{1} 太小；至少应为 {2}"
spec.is_trace: 这是轨迹，不是实验
spec.is_course: 这是课程，不是实验；请在页面中打开它
spec.is_report: 这是 gilscope 输出的报告；请打开它所描述的实验或轨迹
spec.empty: 实验是空的；至少需要 "threads"
spec.too_large: 实验太大；上限为 {1} 字节
spec.second_document: 从这里开始是第二个文档；一个文件只能包含一个实验
spec.program_too_large: 程序太大；上限是 {1} 字节
spec.program_empty: 程序是空的
spec.program_not_utf8: 这一行不是 UTF-8；请用这种编码保存文件
spec.program_control_character: 这里有一个控制字符；请把它写成转义序列
spec.expected_program: '这里应是 Python 代码，写在 "program: |" 之后的各行，却是{1}'
spec.no_threads: 缺少 "threads"；请给出它，或给出一个 Python 程序 "program"
spec.calls_without_program: 这里描述的是 Python 程序 "program" 的调用，但没有给出程序
spec.not_with_program: '{1} 不能与 "program" 同用，程序会自己创建它们'
spec.not_dotted_name: "{1} 不是带点的名字，如 requests.get"
spec.not_cores: "{1} 不是核心数；请写成 0.5、500m 或 50% 这样的形式"
spec.nor: "{1}，也不是 {2:q}"
spec.not_boolean: "{1} 既不是 true 也不是 false"
spec.not_known: 无法识别 {1}；{2}
spec.empty_name: 名称为空
spec.long_name: 名称 {1} 太长；上限为 {2} 个字符
spec.control_in_name: 名称 {1} 含有换行或控制字符
spec.not_percentage: "{1} 不是百分比；请写成 12.5% 的形式"
spec.read_before_set: "{1:q} 在赋值之前就被读取；若要共享，请在 counters 中给它初值，否则请写在 locals 中"
spec.not_utf8: 这不是 UTF-8 文本（{1}）；请把文件保存为 UTF-8
spec.bad_yaml: 不是有效的 YAML：{1}
spec.bad_yaml_indentation: 不是有效的 YAML：{1}；请检查这一行及上一行的缩进
spec.tab: 这一行用制表符缩进；YAML 需要空格
spec.markdown_fence: 这一行是 Markdown 的代码围栏；请删除
spec.yaml_directive: 请删除 %YAML 这一行
spec.slash_comment: "注释以 # 开头，而不是 //"
spec.wide_space: 这一行含有不换行空格或全角空格；YAML 需要普通空格
spec.wide_colon: 冒号是全角的“：”；YAML 需要半角的 ":" 加一个空格
spec.colon_space: 冒号后面需要一个空格
spec.unknown_version: 未知的版本 {1}；可用的有 2.0 至 2.7、3.0 至 3.{2}、自由线程版 3.13t 至 3.{2}t，以及 {3}、{4} 和 {5}
spec.in_program: 程序，{1}
spec.at_column: 第 {1} 行第 {2} 列：{3}
spec.at_line: 第 {1} 行：{2}
spec.is_program: "这是 Python 程序；在实验里，它要缩进后写在 \"program: |\" 之下"
spec.note_signal_ends: "信号的 ends 对程序没有作用：由程序自己的处理函数决定。"
