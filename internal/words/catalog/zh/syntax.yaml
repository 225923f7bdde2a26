syntax.refusal: "第 {1} 行：{2}"
syntax.error: "第 {1} 行第 {2} 列：{3}: {4}"
syntax.not_text: 程序不是 UTF-8 文本；请以 UTF-8 保存
syntax.prompt: "'>>>' 是交互式会话的提示符；请删去提示符和输出"
syntax.fence: "'```' 是 Markdown 的代码块标记；请删去这一行"
syntax.curly_quote: "{1:c}（{1:U}）是弯引号；请改用 ' 或 \""
syntax.special_space: "{1:U} 是不换行空格或其他特殊空格；请改用普通空格"
syntax.dash: "{1:c}（{1:U}）不是减号；请改用 -"
syntax.full_width: "{1:c}（{1:U}）是全角字符；请改用 {2:c}"
syntax.template_string: 不支持模板字符串
syntax.named_escape: '不支持字符串中的 \N；请直接输入该字符'
syntax.surrogate: 不支持字符串中的代理码位；请直接输入该字符
syntax.complex: 不支持复数
syntax.too_long: 程序太长；上限是 {1} KiB
syntax.too_deep: 代码嵌套或连写得太深；上限是 {1:,} 层
syntax.too_large: 程序太大，无法编译；上限是 {1:,} 步
syntax.too_many_captures: 模式中的名字太多；上限是 {1} 个
syntax.type_parameter: 类型参数 {1} 只能用在注解中
