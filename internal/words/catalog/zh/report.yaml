report.replay_columns: 录制 → 重放|循环|每秒轮数|持有 GIL|等待 GIL|误差
report.no_fix: 没有哪种修复对 {1} 有帮助（模拟）。
report.fixes: 针对 {1} 的修复，按效果排序（模拟）：
report.more_fixes: gilscope derive 会列出全部修复。
report.no_help: 没有帮助：
report.no_prediction: 无法预测：{1}。
report.also: 此外，{1}。{2}
