import notes from "../../../trace/export/slide/notes.json";

/** The server's notes and problems by their Go formats. {1} is the first value, which is translated in its turn. */
export const chinese: Record<string, string> = {
  // This ends other sentences, so it must be tried before them.
  "%v; for more, open the presenter's address, which gilscope serve printed":
    "{1}；若需要更多，请打开 gilscope serve 打印出的演示者地址",

  // Budgets
  "This run is partial: it covers only the first %v, where %v.": "这次运行不完整：只有前 {1}，此时{2}。",
  "the run could not start, because %w": "运行无法开始，因为{1}",
  "it reached %s": "达到了{1}",
  "the limit of %v of computing": "计算时间的上限（{1}）",
  "the limit of 100 simulated days": "模拟时长的上限（100 天）",
  "the limit of %s steps of the model": "模型步数的上限（{1} 步）",
  "the limit of %d MiB of memory for one run (see --max-memory)": "单次运行的内存上限（{1} MiB，见 --max-memory）",
  "the limit of %d MiB of memory for all runs (see --max-memory)": "全部运行的内存上限（{1} MiB，见 --max-memory）",
  "the limit of 100,000 tasks in flight": "同时进行的任务数上限（100,000 个）",
  "the limit of 2,000,000 requests waiting in queues": "排队请求数的上限（2,000,000 个）",

  // Experiments
  "Python %s has no GIL, so switch_interval and check_interval have no effect.":
    "Python {1} 没有 GIL，所以 switch_interval 和 check_interval 都不起作用。",
  "switch_interval has no effect on Python %s, whose GIL counts ticks; its setting is check_interval.":
    "Python {1} 的 GIL 按 tick 计数，switch_interval 对它不起作用；对应的设置是 check_interval。",
  "check_interval has no effect on Python %s, whose GIL goes by time; its setting is switch_interval.":
    "Python {1} 的 GIL 按时间轮换，check_interval 对它不起作用；对应的设置是 switch_interval。",
  "Python 3.1 has the GIL of Python 2. If 3.10 was meant, put the version in quotes.":
    "Python 3.1 用的是 Python 2 的 GIL。如果想写的是 3.10，请给版本号加上引号。",
  "cpu_period has no effect without cpu_quota.": "没有 cpu_quota 时，cpu_period 不起作用。",
  "start_method has no effect on Python %s, which can only fork.": "Python {1} 只能 fork，start_method 对它不起作用。",
  "On Python %s a subinterpreter shares its process's GIL. It can have its own from 3.12.":
    "在 Python {1} 上，子解释器共用所在进程的 GIL；从 3.12 起才能各有一把。",
  "A local variable is read before it is set, and so is 0: %s. To share it, list it under counters.":
    "局部变量 {1} 在赋值之前就被读取，因此是 0。若要共享，请把它写在 counters 中。",
  "A thread's local variable is named like a counter: %s. To make them one, list it under counters.":
    "线程的局部变量 {1} 与一个计数器同名。若它们本是同一个，请把它写在 counters 中。",
  "Requests arrive at %s, but no step takes them.": "请求会到达 {1}，但没有步骤去取。",
  "The capacity of %s has no effect, because no step uses a queue of that name.":
    "{1} 的容量不起作用，因为没有步骤使用这个名称的队列。",

  // The notes that a trace can hold, which slides show too
  ...notes,

  // Real runs
  "the host engine needs Linux, for its futexes": "host 引擎要用 futex，只能在 Linux 上运行",
  "recording a real Python needs Linux on amd64 or arm64, and this is %s on %s; record in a Linux container or virtual machine, and open the trace here":
    "记录真实的 Python 需要 amd64 或 arm64 上的 Linux，而本机是 {2} 上的 {1}；请在 Linux 容器或虚拟机中记录，再在这里打开轨迹",
  "found no Python %s, nor one that behaves like it, on PATH or among those of pyenv, uv and conda; install it, or name one with --python-bin":
    "在 PATH 以及 pyenv、uv 和 conda 中都没有找到 Python {1} 或行为相同的版本；请安装它，或用 --python-bin 指定",

  // Files
  "the file is empty": "文件是空的",
  "this file has no lock data%s, so it cannot show who held the GIL. Record that with: %s":
    "此文件没有锁的数据{1}，无法显示谁持有 GIL。请这样记录：{2}",
  "this is no trace that gilscope knows: it reads its own traces and Chrome exports, gvl-tracing, per4m, and Python's profiling.sampling --gecko. Make one with: %s":
    "gilscope 不认识这种轨迹：它能读取自己的轨迹和 Chrome 导出、gvl-tracing、per4m，以及 Python 的 profiling.sampling --gecko。可以这样生成：{1}",
  " (viztracer records calls)": "（viztracer 记录的是函数调用）",
  " (py-spy samples stacks, and its slices are not holds even with --gil)":
    "（py-spy 对调用栈采样，即使加上 --gil，它的区段也不是持有）",
  "%s, before any data on a lock": "{1}，此前没有任何锁的数据",
  "%w at byte %d, before its first event": "{1}（第 {2} 字节处），此前没有任何事件",
  "the file's gzip header is damaged: %w": "文件的 gzip 头已损坏：{1}",
  "the file is over the limit of %d KiB for one name": "文件超过了上限：单个名称 {1} KiB",
  "the file is over the limit of %s": "文件超过了上限：{1}",
  "%d MiB once it is expanded": "解压后 {1} MiB",
  "%d MiB for one value": "单个值 {1} MiB",
  "%d tracks": "{1} 条轨道",
  "%d million slices": "{1} 百万个区段",
  "%w: its gzip data is corrupt, so no part of it can be trusted": "{1}：gzip 数据有误，任何部分都不可信",
  "the trace does not say whether it is simulated, measured or sampled": "轨迹没有说明它来自模拟、实测还是采样",
  "104 days": "104 天",
  "this trace has format %d, and this gilscope reads format %d: it needs a newer gilscope":
    "这份轨迹的格式为 {1}，而此 gilscope 读取格式 {2}：需要更新的 gilscope",
  "this export has format %d, and this gilscope reads format %d: it needs a newer gilscope":
    "这份导出的格式为 {1}，而此 gilscope 读取格式 {2}：需要更新的 gilscope",
  "impossible trace: %w": "不可能的轨迹：{1}",

  // The server
  "there is no lesson %.80q; did you mean %q?": "没有名为 {1} 的课程；是否想找 {2}？",
  "there is no lesson %.80q": "没有名为 {1} 的课程",
  "this server does not hold that run; run the experiment or open the file again":
    "服务器上没有这次运行；请重新运行实验或重新打开文件",
  "another real run is under way; the limit is one at a time, so that they do not disturb each other":
    "另一次真实运行正在进行；为免相互干扰，同时只能有一次",
  "the run was stopped, because nobody was watching it": "这次运行无人观看，已被停止",
  "this build cannot read per-core load on %s: %w": "此版本无法在 {1} 上读取各核心的负载：{2}",
  "the server is shutting down": "服务器正在关闭",
  "the server is busy": "服务器繁忙",
  "%w: the limit is %d runs at once": "{1}：上限为同时 {2} 次运行",
  "%w: this run gave way to another at %s": "{1}：达到了{2}，这次运行已让位给另一次",
  "%w: it is shutting down": "{1}：它正在关闭",
  "the server is busy: the limit is %d %s at once": "服务器繁忙：上限为同时 {1} 个{2}",
  "the server is busy: it reached the limit of %d MiB of memory for connections (see --max-memory)":
    "服务器繁忙：达到了连接所用内存的上限（{1} MiB，见 --max-memory）",
  "the server is busy: %w": "服务器繁忙：{1}",
  sockets: "连接",
  sweeps: "扫描",
  "the request is too large; the limit is %d bytes": "请求太大；上限为 {1} 字节",
  "the request stopped arriving; the limit is %v of silence": "请求中途停止了；最多可以静默 {1}",
  "the message is too large; the limit is %d bytes": "消息太大；上限为 {1} 字节",
  "too many messages; the limit is %v a second": "消息太多；上限为每秒 {1} 条",
  "that is more than the limit of %s spans and marks; export a shorter time, or use gilscope export":
    "区段和标记超过了 {1} 个的上限；请导出更短的时间，或使用 gilscope export",
  "this server does not answer to the name %.100q; to allow it, start gilscope with --public-url":
    "服务器不接受名称 {1}；若要允许，请用 --public-url 启动 gilscope",
  "only the presenter can %s: open the presenter's address, which gilscope serve printed":
    "只有演示者能{1}：请打开 gilscope serve 打印出的演示者地址",
  "a real run is limited to %d threads or processes and %s kept objects":
    "真实运行最多有 {1} 个线程或进程，以及 {2} 个保留的对象",
  "start a real engine": "启动真实引擎",
  "open a room": "开启教室",
  "lead a room": "主持教室",

  // Sweeps
  "a sweep varies 1 to %d settings, not %d": "扫描可以改变 1 至 {1} 项设置，不能是 {2} 项",
  "the setting %.80q is varied twice": "设置 {1} 被改变了两次",
  "the setting %.80q lacks a value": "设置 {1} 缺少取值",
  "a sweep takes at most %d values of a setting": "一项设置最多有 {1} 个取值",
  "%.80q may be one value or two; leave commas out of numbers, and put a space after others":
    "{1} 可能是一个值，也可能是两个；数字内部不要写逗号，其余逗号后面都加一个空格",
  "%.80q may be one value or several; put commas between values, and no spaces in a number":
    "{1} 可能是一个值，也可能是多个；请用逗号分隔各个值，数字内部不要有空格",
  "the range %.80q should be of whole numbers, such as 1..8; list any other values":
    "范围 {1} 的两端应为整数，例如 1..8；其他取值请逐个列出",
  "the range %.80q should rise, through at most %d values": "范围 {1} 应当递增，且最多包含 {2} 个值",
  "a sweep takes 1 to %d seeds, not %d": "扫描的种子数应为 1 至 {1}，不能是 {2}",
  "the sweep has %d points; the limit is %d": "扫描有 {1} 个点；上限为 {2}",
  "the sweep has %d runs; the limit is %d": "扫描有 {1} 次运行；上限为 {2}",
  "the sweep has %d points of %d steps each; the limit is %d steps in all":
    "扫描有 {1} 个点，每个点 {2} 个步骤；上限为总共 {3} 个步骤",

  // Rooms
  "nobody else can reach this server; for rooms, start gilscope with --share":
    "其他人无法访问这台服务器；若要开启教室，请用 --share 启动 gilscope",
  "%.20q is not the id of a room, which has %d letters and digits; check the address":
    "{1} 不是教室编号，编号由 {2} 个字母和数字组成；请检查地址",
  "the room has ended": "教室已结束",
  "the voting is over": "投票已结束",
  "that is no choice in the current poll": "当前的投票没有这个选项",
  "only the presenter can steer a room": "只有演示者能控制教室",
  "the scene is too large; the limit is %d bytes": "要同步的画面太大；上限为 {1} 字节",
  "too many voters; the limit is %d": "投票人太多；上限为 {1} 人",
  "too many rooms; the limit is %d at once": "教室太多；上限为同时 {1} 个",
};
