engine.not_python: "{1} 不能作为 Python 运行：{2}"
engine.not_cpython: "{1} 不是 CPython"
engine.no_python: 在 PATH 以及 pyenv、uv 和 conda 中都没有找到 Python {1} 或行为相同的版本；请安装它，或用 --python-bin 指定
engine.cannot_store: 无法保存实验的程序：{1}
engine.program_failed: 实验的程序在 Python {1} 上失败，退出码为 {2}。{3}
engine.never_reported: 实验的程序始终没有连上记录器
engine.unknown: 没有名为 {1:.40q} 的引擎；可选的有 {2}
engine.no_cores: 查找本机的核心时出错：{1}
engine.host_needs_linux: host 引擎要用 futex，只能在 Linux 上运行
engine.host_threads: host 引擎最多运行 {1} 个线程，而这个实验有 {2} 个
engine.host_died: host 引擎的进程意外退出：{1}
engine.host_program: host 引擎只运行步骤，不运行 Python 程序；请使用模型或 cpython 引擎
