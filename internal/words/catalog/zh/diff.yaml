diff.input_twice: 两份记录中只能有一份来自标准输入
diff.side: "{1}（{2}，{3}）"
diff.before: 之前：{1}
diff.after: 之后：{1}
diff.waiting: 平均等待 GIL 的线程数：{1}
diff.handler_columns: 处理函数|每秒任务数|平均|p99|等待 GIL
diff.group_columns: 线程组|每秒任务数|平均|p99|等待 GIL
diff.function_columns: 函数（每秒中的毫秒数）|造成的等待|自己等待|持有 GIL|在 C 中|阻塞
diff.libraries: 仅库代码
diff.functions_mean: 函数的时间包括它调用的库。在记录中，持有时间和它造成的等待来自采样。
