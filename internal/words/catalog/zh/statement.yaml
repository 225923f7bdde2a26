statement.overflow: 结果超出 64 位整数的范围
statement.zero_division: 除数为零
statement.negative_shift: 移位的位数为负
statement.too_long: 语句太长；上限为 {1} 个字符
statement.many_lines: 请只写一条语句，且写在一行内
statement.not_assignment: 此处应为赋值语句，例如 "z = (x + y) * 10" 或 "count += 1"
statement.incomplete: 语句不完整
statement.true_division: / 在 Python 3 中得到浮点数；请用 //
statement.unexpected: 不应出现 {1:q}；语句中可以使用 64 位整数、名称、括号以及 + - * // % & | ^ ~ << >>
statement.failed: "{1}: 线程 {3} 中的 {2:q}：{4}"
