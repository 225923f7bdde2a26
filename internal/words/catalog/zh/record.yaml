record.running_process: "无法录制已在运行的进程，因为探针必须在 Python 启动时就已加载。请这样重启它：gilscope record -o app.gil -- COMMAND\n在 systemd 单元中，把它写在 ExecStart= 里；在容器中，把它设为入口点。"
record.no_command: 请给出要录制的命令，例如：gilscope record -o app.gil -- python app.py
record.no_destination: 请指定轨迹的输出位置：-o FILE、--live，或两者都用
record.negative_duration: "--duration 不能为负"
record.buffer_range: "--buffer 应为 1 至 {1} MiB"
record.listen_needs_live: "--listen 需要 --live"
record.needs_python: "{1} 不能单独运行；请在它前面写上 Python：-- python {1}"
record.page_stays: 程序已结束；页面会保留到你按下 Ctrl-C
record.nothing_yet: 目前还没有可记录的内容：{1}
record.ended_by_signal: 程序被 {1} 终止
record.done: 已把 Python {2} 的 {1} 个事件记录到 {3}；可用 gilscope report 或 gilscope serve 查看
record.stopped: "{1}。录制已停止，程序继续运行"
record.name_taken: 另一个程序写入了同名的文件
record.earlier_untouched: 程序一启动就失败了，所以原有的 {1} 保持不变
record.earlier_kept: 程序失败了，所以原有的记录保留为 {1}
record.rewritten: "{1} 在程序运行期间被删除，现已重新写出"
record.not_saved: "{1}。记录也无法保存到别处"
record.saved_elsewhere: "{1}。已记录的内容在 {2} 中"
record.no_shell: 无法启动用来停止程序的 shell：{1}
record.nowhere_for_probe: "没有地方存放探针；请把 TMPDIR 设为可写且允许执行程序的目录：\n{1}"
record.noexec: "{1}：它以 noexec 方式挂载"
record.bad_preload_path: "{1}：LD_PRELOAD 的路径不能含有空格、冒号或美元符号"
record.replaceable_probe: 其他用户可以通过 {1} 替换探针
record.no_gil_found: Python {1} 还没有创建探针能找到的 GIL 就结束了
record.needs_linux: 录制真实的 Python 需要 amd64 或 arm64 上的 Linux，而本机是 {2} 上的 {1}；请在 Linux 容器或虚拟机中录制，再在这里打开轨迹
record.file_size_limit: 文件大小的上限（ulimit -f）连最小的 --buffer 都容不下；请至少提高 {1} KiB
record.no_buffer: 无法创建记录器的缓冲区：{1}
record.probe_not_handed: 无法把探针交给 {1}：{2}
record.refused: 无法记录 {1}：{2}
record.no_cpython: 这条命令下没有运行 CPython：gilscope 无法记录其他实现，也无法记录由别的进程（docker、systemctl）代为启动的 Python
record.probe_not_loaded: 无法加载探针：程序必须是动态链接的、适用于本机架构且不是 setuid 程序，并且 /proc 必须已挂载
record.probe_not_handed_to_it: 无法把探针交给它
record.nothing_seen: 这条命令下没有发现 CPython，而且{1}
record.negative_last: "--last 和 --save-over 不能为负"
record.needs_last: "--save-over 和 --save-signal 需要配合 --last 使用，例如 --last 30s"
record.last_needs_file: "--last 需要用 -o 指定一个普通文件，带编号的文件按它命名"
record.bad_signal: "gilscope 不能把信号 {1:q} 留作自用；请试试 USR1 或 USR2"
record.after_delay: "{1} 被拖住了 {2}"
record.on_request: "收到了保存信号"
record.saved_last: "已把最后 {1} 保存到 {2}：{3}"
record.save_failed: "未能保存最后一段，录制仍在继续：{1}"
record.enough_saves: "已保存 {1} 次延迟，不再自动保存；--save-signal 仍可保存"
record.done_last: "Python {1} 的记录的最后一段在 {2} 中"
