derive.empty: 这份轨迹是空的。
derive.ruby: 这份轨迹来自 Ruby。它的锁按另一套规则交接，与模型不同，所以不预测改进的效果。
derive.sampled: 这份轨迹是采样得到的，看不到 GIL 的每一次释放。要做预测，请用 gilscope record 录制程序。
derive.events_lost: 这份轨迹丢失的事件太多，无法预测：{2:,} 个中丢了 {1:,} 个，上限是 {3}%。请加大 --buffer 重新录制。
derive.no_gil: 这个程序运行时没有 GIL，轨迹里看不出线程会在哪里释放它。要推导实验，请设置 PYTHON_GIL=1 再录制。
derive.idle: 这份轨迹里的线程都是空闲的，无从预测。请在有负载时录制。
derive.too_short: 这份轨迹太短，无法预测：线程只工作了 {1}，至少需要 {2}。请录制几秒钟。
derive.fixed_waits: 无法推断线程之间如何互相唤醒，所以每次等待都沿用录制时的长度。
derive.matches: 重放与记录的差距在 {1:,}% 以内。
derive.matches_by_copying: 模型在这里不给出数字：重放只是照搬了录制时的等待才对得上。
derive.differs: 模型在这里不给出数字：重放与记录的差距最高达 {1:,}%。
derive.unknown_python: 轨迹里没有模型认识的 Python 版本，按 {1} 处理。
derive.left_out: 因几乎一直空闲而略去的线程：{1}。
derive.pool: 名为 {2} 的 {1:,} 个短暂存在的线程在这里是一个线程池。
derive.fixed_wait: "{1} 对另一个线程的等待沿用录制时的长度，而改进之后其实可能缩短它。"
