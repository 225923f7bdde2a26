server.no_load: 此版本无法在 {1} 上读取各核心的负载：{2}
server.bad_range: from_ns 应不小于 0，且 to_ns 应大于它
server.request_stalled: 请求中途停止了；最多可以静默 {1}
server.bad_yaml_request: 此处应为含有 "experiment" 和 "earlier" 的 JSON：{1}
server.bad_time: t_ns 应为不小于 0 的整数纳秒
server.bad_by: by 应为 tick、event、handoff 或 finding，对于程序还可以是 line
server.no_program: 这次运行不是 Python 程序的运行
server.bad_number: "{1} 应为 {2} 到 {3} 之间的整数"
server.bad_dir: dir 应为 forward 或 back
server.export_too_large: 区段和标记超过了 {1} 个的上限；请导出更短的时间，或使用 gilscope export
server.bad_nanoseconds: "{1} 应为整数纳秒，不能是 {2:.40q}"
server.unknown_host: 服务器不接受名称 {1:.100q}；若要允许，请用 --public-url 启动 gilscope
server.foreign_origin: 这台服务器只响应它自己的页面，不响应其他来源的页面
server.presenter_has_more: "{1}；若需要更多，请打开 gilscope serve 打印出的演示者地址"
server.only_presenter: 只有演示者能{1}：请打开 gilscope serve 打印出的演示者地址
server.no_such_lesson_near: 没有名为 {1:.80q} 的课程；是否想找 {2:q}？
server.no_such_lesson: 没有名为 {1:.80q} 的课程
server.nothing_to_get: "{1:.200q} 处没有可获取的内容"
server.connection_lost: 连接已断开
server.is_websocket: 这个地址是 websocket
server.message_too_large: 消息太大；上限为 {1} 字节
server.too_many_messages: 消息太多；上限为每秒 {1} 条
server.not_json: 消息不是 JSON 格式的请求：{1:.200s}
server.trailing_text: 消息在请求之后还有内容；每条消息只能有一个请求
server.shutting_down: 服务器正在关闭
server.too_many: 服务器繁忙：上限为同时 {1} 个{2}
server.real_run_busy: 另一次真实运行正在进行；为免相互干扰，同时只能有一次
server.start_real_engine: 启动真实引擎
server.real_run_too_large: 真实运行最多有 {1} 个线程或进程，以及 {2} 个保留的对象
server.request_too_large: 请求太大；上限为 {1} 字节
server.not_found: "{1:.200q} 处没有内容"
server.no_such_run: 服务器上没有这次运行；请重新运行实验或重新打开文件
server.bad_tile: 图块的 level 和 index 应为整数
server.long_tag: tag 太长；上限为 {1} 字节
server.bad_resume: resume.seq 不是这台服务器发出的序号
server.many_requests: 一个请求只能有 run、open、sweep 和 explore 中的一项
server.bad_credit: 订阅的 credit 是消息条数，至少为 1
server.bad_view: view 要么为空，要么 from_ns 小于 to_ns 且有 1 至 {1} 个像素
server.no_subscription: 订阅应以 subscribe 开始，并与 run 或 open 同时给出
server.bad_subscribed_range: 订阅的 view 中 from_ns 应小于 to_ns，范围为 0 至 2^53
server.bad_subscribed_level: 订阅的 view 应有 lanes，且 level 为 0 至 {1}
server.bad_subscribed_lane: 订阅应以 id 指定泳道，不能是 {1:.40q}
server.too_many_tiles: 订阅的图块数 × 泳道数太多；上限为 {1}
server.connection_memory: 服务器繁忙：达到了连接所用内存的上限（{1} MiB，见 --max-memory）
server.busy_because: 服务器繁忙：{1}
server.bad_show: "show 只接受名为 lanes、hide、variables、marks 和 figures 的列表，例如 lanes: [gil, threads]"
server.too_many_variables: 一张幻灯片最多绘制 {1} 个变量
server.cannot_show: 幻灯片的 {1} 中不能有 {2:q}；可选的有 {3}
server.no_such_lane: 这次运行没有泳道 {1:q}
server.no_such_tile: 第 {2} 级没有图块 {1}
server.too_many_lanes: 一个图块最多有 {1} 条泳道，不能是 {2} 条
server.lane_twice: 泳道 {1:q} 被请求了两次
server.sockets: 连接
server.sweeps: 参数遍历和调度搜索
server.explores_programs: 只能对在模型中运行的 Python 程序探索调度
server.many_versions: 一个请求最多探索 {1} 个版本
server.search_too_long: 搜索在 {1} 后被停止，这是本服务器的时间上限
server.read_source: 读取源代码
server.source_not_named: 只有在命令行上指定的记录才会显示源代码
server.no_source: 记录里没有这一行，或者它不在本机可读取的 Python 文件中
server.needs_server: 教室需要服务器：请向演示者索取教室地址，或安装 gilscope 并运行 gilscope serve --share
server.engine_not_started: 无法下载或启动模拟器；请检查网络连接，并确认浏览器允许 WebAssembly
server.engine_stopped: 模拟器已停止，可能是这次运行所需的内存超过了浏览器的限额；请修改后再试，或安装 gilscope 后在其中运行
