schedule.too_long: "一个调度最多有 {1:,} 段"
schedule.bad_turn: "{1} 不是调度中的一段：请写线程的编号（如 1），也可以再写上它运行到哪里（如 1:4 或 1:4.2）"
schedule.without_program: "调度需要配合程序使用"
