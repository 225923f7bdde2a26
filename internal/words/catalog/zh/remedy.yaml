remedy.at_line: "{1}：{2}"
remedy.batch: 把任务成批发送
remedy.batch_how: 每个任务的开销比序列化并通过管道发送它还小。给进程池设置 chunksize，让每批耗时几毫秒。
remedy.cheaper: 降低这个函数的开销
remedy.cheaper_how: 大部分时间花在这里。换用更好的数据结构、缓存结果，或者用 NumPy 这类库的一次调用代替循环。
remedy.shorter_call: 降低这个调用的开销，或者把它拆开
remedy.shorter_call_how: 一次操作最长占用 GIL {1}，任何切换间隔都打断不了它。每次少给它一些数据，或者用开销更小的办法得到同样的结果。
remedy.gil_off: 让 GIL 保持关闭（导入 {1} 时它被打开了）
remedy.gil_off_how: 换用声明了 Py_MOD_GIL_NOT_USED 的 {1} 版本，或者不用它。只有确知 {1} 线程安全时才强制关闭 GIL。
remedy.stop_polling: 等待结果，不要轮询
remedy.stop_polling_how: 事件循环不停地空转了 {1:,} 轮（asyncio.sleep(0) 就会这样），一直占着 GIL。改为 await 一个由另一线程完成的 future。
remedy.fewer_releases: 不要每处理一行或一项就释放 GIL
remedy.fewer_releases_how: 这些线程释放了 GIL {1:,} 次，每次都得重新争抢。改用更少、更大的调用：在查询里聚合、缓冲写入，或者使用更大的数组。
remedy.one_thread: 用一个线程完成 {1} 的工作
remedy.one_thread_how: 它们的调用太短，无法重叠。只有一个线程时就不必交接 GIL。
remedy.switch_interval: 把切换间隔设为 1 ms
remedy.switch_interval_how: 启动时调用一次即可。排在这段代码后面的每次等待都会变短，这段代码本身会稍微变慢。
remedy.free_threading: 去掉 GIL 运行
remedy.free_threading_how: 只有线程很少共享对象时才有帮助，而从记录中看不出这一点；否则可能更慢。尚未适配的扩展模块会让 GIL 重新启用。
remedy.workers: 多开工作进程，每个进程少用线程
remedy.workers_how: 这些任务太短，不值得逐个发给别的进程。应在入口处把它们分给多个进程，就像 gunicorn 和 uvicorn 的 --workers 那样。
remedy.workers_on_uvloop: 在 uvloop 上运行更多工作进程
remedy.needs_uvloop: uvicorn 的多个工作进程需要 uvloop，请先安装它。若用 asyncio 自带的循环，每个响应可能晚 40 ms。
remedy.process: 用进程而不是线程运行 {1}
remedy.process_pool: 把 {1} 换成进程池
remedy.offload: 把这部分工作交给进程池
remedy.process_how: 进程有自己的 GIL，但不共享对象。复制参数和结果时要持有 GIL，所以应让它们尽量小。
remedy.or_interpreters: 如果扩展模块支持，InterpreterPoolExecutor 能在一个进程内做到同样的事。
remedy.or_workers: 如果线程池属于某个服务器或库，请使用它自己的进程设置。
remedy.freeze: 让长期存活的对象不参与垃圾回收
remedy.freeze_how: 一次回收最长要 {1}，因为它要访问每个对象。在大块数据加载完之后调用一次即可。
remedy.collector_off: 创建大量数据期间关闭垃圾回收
remedy.collector_off_how: 堆在不断增长，而回收几乎没有释放任何对象。在这段代码之前关闭回收器；之后冻结已创建的对象，再重新开启。
remedy.log_queue: 由一个线程来写日志
remedy.log_queue_how: 日志处理器写入时，各线程在它的锁上排队。改用 QueueHandler 记录日志，把慢的处理器交给 QueueListener；或者少写日志。
remedy.own_client: 让每个线程使用各自的连接或客户端
remedy.own_client_how: 各线程共用某个库的同一个对象，而它在 {1}（{2}）中一次只让一个线程进入。为每个线程各建一个，或使用该库的连接池。
remedy.unlocked_client: 在锁外进行这个调用
remedy.unlocked_client_how: 持锁期间，某个库在 {1}（{2}）中等待应答。如果各线程共用一个连接，请先为每个线程各建一个，或使用该库的连接池，因为一个连接一次只能处理一个调用。
remedy.log_writers: 一次写多条日志
remedy.log_writers_how: 日志处理器一直在忙，只有一个读取方的队列只会越积越长。改用 QueueHandler 记录日志。如果处理器在等服务器，就在这个队列上启动 {1:,} 个 QueueListener，各用各的处理器，日志的顺序可能因此改变；如果它在写文件，就一次写入并刷新多条。或者少写日志。
remedy.ask_less: 让这个调用少做一些事
remedy.ask_less_how: 时间花在编译好的代码里，它运行时已经不占用 GIL。给它更小的输入、缓存重复的结果，或者在效果够用时换用开销更小的方法。切勿降低密码哈希的强度。
remedy.no_collect: 去掉这里对 gc.collect() 的调用
remedy.no_collect_how: 这些回收是程序自己要求的，每次都要访问所有对象，最长 {1}。Python 会立即释放大多数对象，其余的也会自动回收。
remedy.copy_reads: 试着让每个线程各用一份这段代码所读对象的副本
remedy.copy_reads_how: 从记录中看不出各线程是否在读同一批对象。如果是，引用计数会在核心之间来回传递。让每个线程自己创建或复制一份。如果它们并不共享对象，这样做没有收益。
remedy.twice_the_workers: 把工作进程增加一倍
remedy.less_data: 每次少给这个库一些数据
remedy.less_data_how: 时间花在 {1}，它不是由你的函数调用的，例如框架在编码响应。每次少返回一些数据，或返回已编码好的内容。
remedy.unbounded: 让这个队列可以增长
remedy.unbounded_how: 线程在等队列腾出空位，却已没有线程去读它。如果工作线程往自己的队列里放任务，就不要设 maxsize；否则请查明读取方为何停止。
remedy.collect_less: 减少垃圾回收的次数
remedy.collect_less_how: 去掉对 gc.collect() 的调用，并调高阈值。带循环引用的垃圾会因此留得更久，所以要尽量打破循环引用。
remedy.own_cores: 给程序独占的核心
remedy.own_cores_how: 其他程序占满了核心。停掉它们，或者把这个程序移走。
remedy.more_cores: 在更多核心上运行
remedy.more_cores_how: 瓶颈在核心数，所以在同样的核心上增加线程或进程没有用。
remedy.quota: 调高 CPU 配额
remedy.quota_how: 配额用完后，所有线程都会停到下一个周期。在 Kubernetes 里它是 resources.limits.cpu。
remedy.connections: 增加连接数或许可数
remedy.connections_how: 线程在连接池或信号量前排队。把它的大小调到接近线程数 {1:,}。增加线程只会让排队更长。
remedy.shorter_lock: 缩短持锁时间
remedy.shorter_lock_how: 把 I/O 和计算放到加锁之前或解锁之后，或者每个键各用一把锁。如果锁保护的是一个连接，就给每个线程各建一个。增加线程只会让排队更长。
remedy.more_workers: 增加工作线程
remedy.thread_count: 把 {2} 的线程数从 {3:,} 改为 {1:,}
remedy.more_threads_how: 任务在等空闲线程，而线程都在不需要 GIL 的调用里。只要有效，就继续加倍。
remedy.off_loop: 把这个调用移出事件循环
remedy.off_loop_how: 它返回之前别的任务都无法运行。把它交给线程，或者换用能配合事件循环的库。
remedy.off_loop_work: 把这部分工作从事件循环移到进程池
remedy.off_loop_work_how: 它结束之前别的任务都无法运行。它在执行 Python 计算，放进线程也仍会与事件循环争抢 GIL。
remedy.private_copy: 让每个线程使用这个对象的私有副本
remedy.private_copy_how: 线程在轮流等待这个对象的锁。让每个线程填写自己的副本，最后再合并。
remedy.release_first: 等待互斥锁之前先释放 GIL
remedy.release_first_how: C 代码在这里持有 GIL 等待，而能结束这次等待的线程需要 GIL。
remedy.lock_order: 打破循环等待
remedy.lock_order_how: 让每个线程按相同的顺序加锁，也不要在持有某个任务或队列所需资源时等待它。
remedy.rate: 预测 {1} 每秒完成 {2} 个任务，录制时为 {3} 个。
remedy.work: 预测 {1} 完成的工作量是录制时的 {2} 倍。
remedy.if_little_copied: 前提是需要复制的数据很少。
remedy.if_calls_keep_up: 前提是并发增多后调用不会变慢。
remedy.if_work_waits: 前提是有足够的任务在等待，而且调用不会变慢。
remedy.at_stake: 这个原因占了 {1} 任务时间的 {2}。收益未作预测。
remedy.no_number: 收益未作预测。
remedy.no_thread: 没有这样的线程
remedy.no_thread_called: "{1}：{2:.80q}；可选的有 {3}"
remedy.keep_hash: 从名字看，这段代码在计算密码哈希。它是有意设计得慢的，不要降低其强度。只在登录时计算一次，之后改为检查会话令牌。
remedy.fewer_threads_how: 这些线程几乎不休息，数量又多于核心，所以 {1} 只能排在它们后面。每个核心一个线程，仍能让所有核心保持忙碌。
remedy.handler_in: "{2} 中的 {1}"
