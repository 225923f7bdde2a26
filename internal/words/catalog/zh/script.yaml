script.distant_thread: "{1:q} 启动或 join 了 {2:q}，而后者既不与它在一起，也不独占一个进程或解释器"
script.distant_process: "{1:q} join 了 {2:q} 的进程，却不在启动它的进程中"
script.no_own_gil: Python {1} 不能让子解释器拥有自己的 GIL
script.shared_with_subinterpreter: "{1} {2:q} 与子解释器共用"
script.no_such_interpreter: "{1} 是一种并不存在的解释器"
script.jython: 程序通过 ctypes 测量自身，而 Jython 没有 ctypes
script.python2_asyncio: Python 2 没有 asyncio
script.arrivals_in_subinterpreter: 请求会到达队列 {1:q}，而它位于子解释器中
script.untrusted_program: 真实的解释器只运行未经修改的课程程序，或命令行上指定的 .py 文件；请保存并阅读这个程序，再把该文件交给 gilscope run --engine cpython
script.impossible: 没有真实的解释器能运行这个实验：{1}
