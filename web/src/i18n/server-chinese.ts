/** The server's notes and problems by their Go formats. {1} is the first value, which is translated in its turn. */
export const chinese: Record<string, string> = {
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
  "Requests arrive at %s, but no step takes them.": "请求会到达 {1}，但没有步骤去取。",
  "The capacity of %s has no effect, because no step uses a queue of that name.":
    "{1} 的容量不起作用，因为没有步骤使用这个名称的队列。",

  // Real runs
  "The experiment asks for %d cores, and ran on the %d that this machine offers.":
    "实验要求 {1} 个核心，实际在本机可用的 {2} 个核心上运行。",
  "The experiment asks for Python %s, and ran on %s.": "实验要求 Python {1}，实际使用的是 {2}。",
  "The experiment's machine and costs belong to the model; here they are this computer's.":
    "实验中的机器和开销只对模型有效；这里用的是本机的。",
  "For %d%% of the run, this machine's kernel kept the threads on one of the %d cores, where they took turns; the model uses every idle core. Give each thread its own affinity to keep them apart.":
    "在 {1}% 的时间里，本机内核把各线程放在 {2} 个核心中的同一个上轮流运行，而模型会用上每个空闲核心。给每个线程设置各自的 affinity，即可把它们分开。",
  "No thread moved for %.3g s, so the program was taken to be deadlocked and was stopped. It reported no loops or counters.":
    "所有线程在 {1} s 内都没有动静，程序被视为死锁并已停止，因此没有报告轮数和计数器。",
  "A thread kept the GIL long past the duration, so the program was stopped from outside. It reported no loops or counters.":
    "有线程在运行时长结束后仍久久持有 GIL，程序已从外部停止，因此没有报告轮数和计数器。",
  "Real threads and futexes, but no Python: its work, and the cost of sockets and of starting threads, are busy loops of the length that the model gives them.":
    "线程和 futex 是真实的，但没有 Python：它的工作以及套接字和启动线程的开销都由空转代替，时长取自模型。",
  "The processes are threads of one process, each with a GIL of its own.":
    "这里的各个进程其实是同一进程中的线程，各有自己的 GIL。",
  "The machine profile sets only the speed of Python. The kernel and its costs are this machine's.":
    "机器配置只决定 Python 的速度；内核及其开销都是本机的。",
  "An affinity names a core that this machine lacks, and wrapped around to one that it has.":
    "affinity 指定了本机没有的核心，已回绕到现有的核心。",
  "Threads could not be kept to their cores: %v.": "无法把线程固定在各自的核心上：{1}。",
  "Priorities could not be set: %v.": "无法设置优先级：{1}。",
  "This process already runs at a low priority, so its threads' priorities are closer together than asked.":
    "本进程的优先级已经很低，所以各线程的优先级差距比要求的小。",
  "the host engine needs Linux, for its futexes": "host 引擎要用 futex，只能在 Linux 上运行",
  "recording a real Python needs Linux on amd64 or arm64, and this is %s on %s; record in a Linux container or virtual machine, and open the trace here":
    "记录真实的 Python 需要 amd64 或 arm64 上的 Linux，而本机是 {2} 上的 {1}；请在 Linux 容器或虚拟机中记录，再在这里打开轨迹",
  "found no Python %s, nor one that behaves like it, on PATH or among those of pyenv, uv and conda; install it, or name one with --python-bin":
    "在 PATH 以及 pyenv、uv 和 conda 中都没有找到 Python {1} 或行为相同的版本；请安装它，或用 --python-bin 指定",

  // Recordings
  "Python 2 has no GIL until it starts a thread; before that, its main thread is shown holding one.":
    "Python 2 启动线程后才有 GIL；在此之前，主线程显示为持有 GIL。",
  "Python 2 offers no way to record collector pauses or function names.": "Python 2 无法记录垃圾回收的停顿和函数名。",
  "Python %s cannot be recorded: only in 2.7, and from 3.7 on, can the GIL be found without symbols":
    "无法记录 Python {1}：只有 2.7 以及 3.7 起的版本，才能不靠符号表找到 GIL",
  "This free-threaded Python started with its GIL off. Without a GIL, locks, sleeps and collections are exact, but whether a thread computes or waits for I/O is sampled.":
    "这个自由线程版 Python 启动时关闭了 GIL。没有 GIL 时，锁、睡眠和回收的记录是精确的，但线程在计算还是在等待 I/O 则来自采样。",
  "This free-threaded Python turned its GIL on: PYTHON_GIL=1, -X gil=1 or an extension module that needs it does that.":
    "这个自由线程版 Python 打开了 GIL：PYTHON_GIL=1、-X gil=1 或需要 GIL 的扩展模块都会如此。",
  "The recording ended with the command, while a Python that it had started was still running.":
    "记录随命令一起结束，而它启动的某个 Python 当时仍在运行。",
  "The program was ended by %s.": "程序被 {1} 终止。",
  "There were over %d interpreters, so later ones share the lanes of those that had ended.":
    "解释器超过 {1} 个，后来者沿用已结束者的泳道。",
  "There were very many threads, so later ones share the lanes of those that had ended.":
    "线程非常多，后来者沿用已结束者的泳道。",
  "Some threads were not recorded: the limit is %d at once.": "部分线程未被记录：上限为同时 {1} 个。",
  "Some function names were not recorded: the limit is %d places.": "部分函数名未被记录：上限为 {1} 处。",
  "%d events were lost, because the program made them faster than they could be saved. A larger --buffer may help.":
    "程序产生事件的速度超过了保存的速度，丢失了 {1} 个事件。加大 --buffer 可能有帮助。",
  "Function names were not recorded: they need an ordinary build of Python 3.9 to 3.15.":
    "未记录函数名：这需要 Python 3.9 至 3.15 的普通版本。",
  "Failed wake-ups were not recorded: they need glibc 2.21 or later.": "未记录无效唤醒：这需要 glibc 2.21 或更高版本。",
  "Collector pauses were not recorded: the probe could not add itself to gc.callbacks.":
    "未记录垃圾回收的停顿：探针无法把自己加入 gc.callbacks。",
  "Some subinterpreters were not recorded: the limit is 255 GILs at once in a process.":
    "部分子解释器未被记录：每个进程的上限为同时 255 把 GIL。",

  // Files
  "Only the first %.6g s are shown: %s after byte %d.": "只显示前 {1} s：在第 {3} 字节之后，{2}。",
  "Only the intact part is shown, which ends at %s: %s.": "只显示完好的部分，到 {1} 为止：{2}。",
  "The file has no closing bracket, so it may be cut off. It ends at %s.":
    "文件缺少结尾的括号，可能已被截断。它到 {1} 为止。",
  "the file is empty": "文件是空的",
  "the file is cut off": "文件被截断",
  "the file is cut off at byte %d": "文件在第 {1} 字节处被截断",
  "the file is damaged": "文件已损坏",
  "the file is damaged after event %d": "文件在第 {1} 个事件之后损坏",
  "the file has a chunk that does not belong": "文件中有不该出现的数据块",
  "the file has a chunk over the limit of %d MiB": "文件中有数据块超过 {1} MiB 的上限",
  "this file has no lock data%s, so it cannot show who held the GIL. Record that with: %s":
    "此文件没有锁的数据{1}，无法显示谁持有 GIL。请这样记录：{2}",
  "%d holds overlap the next one in the file. Each is shown ending where the next begins.":
    "文件中有 {1} 次持有与下一次重叠，均显示为在下一次开始时结束。",
  "This is Ruby's GVL, from gvl-tracing. The file does not say why a thread was away from the lock, so most such time is shown as I/O.":
    "这是 gvl-tracing 记录的 Ruby GVL。文件没有说明线程为何离开锁，所以这类时间大多显示为 I/O。",
  "From per4m, which leaves out holds under 1 µs. Time away from the GIL is shown as I/O, and the interval is taken to be 5 ms.":
    "来自 per4m，它会略去不足 1 µs 的持有。离开 GIL 的时间显示为 I/O，切换间隔按 5 ms 计。",
  "Sampled about every %s: a shorter hold or wait may be missing or too long, and counts are too low. The interval is taken to be 5 ms.":
    "约每 {1} 采样一次：更短的持有或等待可能缺失或偏长，次数也偏少。切换间隔按 5 ms 计。",
  "The file has one thread. The profiler samples the others only with -a.":
    "文件中只有一个线程。加上 -a，分析器才会对其他线程采样。",
  "A Chrome export keeps the GIL, the threads and the cores. Loops, locks, queues, counters, latencies and signals are only in a trace file.":
    "Chrome 导出只保留 GIL、线程和核心。轮数、锁、队列、计数器、延迟和信号只存在于轨迹文件中。",
  "This export begins %s into its run.": "这份导出从运行的第 {1} 开始。",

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
  "the server is busy: %w": "服务器繁忙：{1}",
  sockets: "连接",
  sweeps: "扫描",
  "the request is too large; the limit is %d bytes": "请求太大；上限为 {1} 字节",
  "the message is too large; the limit is %d bytes": "消息太大；上限为 {1} 字节",
  "too many messages; the limit is %v a second": "消息太多；上限为每秒 {1} 条",
  "that is more than the limit of %d million spans and marks; export a shorter time, or use gilscope export":
    "区段和标记超过了 {1} 百万个的上限；请导出更短的时间，或使用 gilscope export",
  "this server does not answer to the name %.100q; to allow it, start gilscope with --public-url":
    "服务器不接受名称 {1}；若要允许，请用 --public-url 启动 gilscope",
  "only the presenter can %s: open the presenter's address, which gilscope serve printed":
    "只有演示者能{1}：请打开 gilscope serve 打印出的演示者地址",
  "start a real engine": "启动真实引擎",
  "open a room": "开启教室",
  "lead a room": "主持教室",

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
