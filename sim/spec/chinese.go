package spec

import (
	"cmp"
	"fmt"
)

func (p *phrase) chinese() string {
	formats := chineseFormats()
	args := make([]any, len(p.args))
	for i, arg := range p.args {
		switch arg := arg.(type) {
		case *phrase:
			args[i] = arg.chinese()
		case error:
			args[i] = cmp.Or(formats[arg.Error()], arg.Error())
		default:
			args[i] = arg
		}
	}
	return fmt.Sprintf(cmp.Or(formats[p.format], p.format), args...)
}

// chineseFormats has each message's Chinese, by its English. Keys and kinds of
// step stay as they are typed, and the YAML library's own words stay in English.
func chineseFormats() map[string]string {
	return map[string]string{
		"the comma in %s is ambiguous; use a decimal point, and no separators":                                          "%s 中的逗号有歧义；请用小数点，且不要加分隔符",
		"%s is not a duration; write one number and a unit, such as 5ms":                                                "%s 不是时长；请写一个数字加单位，例如 5ms",
		"%s has no unit; add ns, us, ms or s, as in %s":                                                                 "%s 缺少单位；请加上 ns、us、ms 或 s，例如 %s",
		"unknown unit %s; the units are ns, us, ms, s, min and h":                                                       "未知的单位 %s；可用的单位有 ns、us、ms、s、min 和 h",
		"%s is shorter than a nanosecond":                                                                               "%s 不足一纳秒",
		"%s is not a duration such as 5ms, nor a distribution; %s":                                                      "%s 既不是 5ms 这样的时长，也不是分布；%s",
		"%s should be written like %q":                                                                                  "%s 应写成 %q 的形式",
		"uniform takes the shortest length and then the longest":                                                        "uniform 应先写最短时长，再写最长时长",
		"lognormal takes a median above zero and then a 99th percentile that is no shorter":                             "lognormal 应先写大于零的中位数，再写不小于它的第 99 百分位数",
		"too many threads (%d); the limit is %d in all":                                                                 "线程太多（%d 个）；总数上限为 %d",
		"two threads are called %q; use count for several alike":                                                        "有两个线程都叫 %q；多个相同的线程请用 count",
		"there is no core %d; cores is %d, and they count from 0":                                                       "没有 %d 号核心；cores 为 %d，编号从 0 开始",
		"%q is already the main thread, and there is only one":                                                          "%q 已经是主线程，而主线程只能有一个",
		"the main thread lives in the main process and interpreter":                                                     "主线程只能位于主进程的主解释器中",
		"two threads are called %q, one of them through its count":                                                      "有两个线程都叫 %q，其中一个的名称由 count 生成",
		"%q is one of several threads alike; give the process or interpreter another name":                              "%q 是一组相同线程中的一个；请给进程或解释器另取名称",
		"only the main thread serves signals, and every thread is in another process or interpreter":                    "只有主线程能处理信号，但所有线程都在其他进程或解释器中",
		"bytecode must take some time":                                                                                  "执行字节码的耗时不能为零",
		"the %s %q differs from %q only in letter case; spell them alike, or further apart":                             "%s %q 与 %q 只有大小写不同；请统一写法，或改用差别更大的名称",
		`%s has no "steps"; they go in line with %[1]s, under a key of their own`:                                       `%s 缺少 "steps"；它应单独成键，并与 %[1]s 对齐`,
		`a deadline judges a timer's turns, so it needs "every"`:                                                        `deadline 用于衡量定时器的每一轮，因此需要 "every"`,
		`a native call runs steps only when it calls back; give "callbacks"`:                                            `native 调用只在回调时运行 steps；请设置 "callbacks"`,
		"callbacks cannot be spread over a call that lasts forever; repeat a shorter one":                               "回调无法分布在永不结束的调用中；请重复一个较短的调用",
		"%q is already the name of a %s; a lock and a mutex need different names":                                       "%q 已经是一个 %s 的名称；lock 和 mutex 不能同名",
		"no thread is called %q; %s":                                                                                    "没有名为 %q 的线程；%s",
		"a thread cannot %s itself":                                                                                     "线程不能 %s 自己",
		"%q is already started at %s, and a thread starts only once":                                                    "%q 已在 %s 处启动，而线程只能启动一次",
		"this step runs more than once, and a thread starts only once; give %q a count instead":                         "这个步骤会运行多次，而线程只能启动一次；请改为给 %q 设置 count",
		"each of the %d threads called %q would start %q, and a thread starts only once":                                "%d 个名为 %q 的线程都会启动 %q，而线程只能启动一次",
		"%q is the main thread, which runs from the beginning":                                                          "%q 是主线程，从一开始就在运行",
		"an event loop cannot run inside a task; give it a thread of its own":                                           "事件循环不能在任务中运行；请给它单独的线程",
		"a task cannot await %s; it can await io, sleep and submit":                                                     "任务不能 await %s；可以 await 的是 io、sleep 和 submit",
		"a task cannot await room in the bounded queue %q; take its capacity out of queues":                             "任务不能 await 有界队列 %q 的空位；请从 queues 中去掉它的容量",
		"a task cannot await inside a %s step; for a wait that stalls the loop, use native with blocks":                 "任务不能在 %s 步骤内 await；若要让等待卡住事件循环，请用带 blocks 的 native",
		"this never runs: %q is itself started only by a thread that it starts":                                         "这个步骤永远不会运行：%q 只能由它自己启动的线程来启动",
		`every thread is a daemon, so the run would end at once; set "duration", such as 1s`:                            `所有线程都是守护线程，运行会立即结束；请设置 "duration"（运行时长），例如 1s`,
		`this step never ends, so the run would go on forever; set "duration", such as 1s, or make the thread a daemon`: `这个步骤永不结束，运行会一直持续；请设置 "duration"（运行时长），例如 1s，或把线程设为守护线程`,
		"too many values once aliases are expanded; the limit is %d":                                                    "展开别名后值太多；上限为 %d",
		"%s is too long; the limit is %d bytes":                                                                         "%s 太长；上限为 %d 字节",
		"expected a single value, found %s":                                                                             "此处应为单个值，实际是%s",
		"the value is missing":                                                                                          "缺少值",
		"a list":                                                                                                        "列表",
		"keys and values":                                                                                               "键值对",
		"nothing":                                                                                                       "空的",
		"too many steps; the limit is %d in all":                                                                        "步骤太多；总数上限为 %d",
		"steps are nested too deeply; the limit is %d levels":                                                           "步骤嵌套太深；上限为 %d 层",
		`expected a list, with "- " before each item, found %s`:                                                         `此处应为列表（每项以 "- " 开头），实际是%s`,
		"too many items (%d); the limit is %d":                                                                          "项目太多（%d 项）；上限为 %d",
		"the list is empty; it needs at least one item":                                                                 "列表为空；至少需要一项",
		`expected "key: value", found %s`:                                                                               `此处应为 "键: 值"，实际是%s`,
		"merges are nested too deeply; the limit is %d levels":                                                          "合并嵌套太深；上限为 %d 层",
		"expected a key, found %s":                                                                                      "此处应为键，实际是%s",
		"too many entries (%d); the limit is %d":                                                                        "条目太多（%d 条）；上限为 %d",
		"%q is given twice":                                                                                             "%q 出现了两次",
		"unknown key %s; %s":                                                                                            "未知的键 %s；%s",
		"%q is missing":                                                                                                 "缺少 %q",
		"the edit %s should be a setting, = and a value, such as cores=1":                                               "修改 %s 应由设置、= 和值组成，例如 cores=1",
		"a single value has no %s within it":                                                                            "单个值中没有 %s",
		"unknown setting %s; %s":                                                                                        "未知的设置 %s；%s",
		"there is no item %d; the list has %d, counted from 0":                                                          "没有第 %d 项；列表共有 %d 项，从 0 开始计数",
		"%s is not an index, counted from 0":                                                                            "%s 不是从 0 开始的序号",
		"no thread is called %s; %s":                                                                                    "没有名为 %s 的线程；%s",
		"did you mean %q?":                                                                                              "是否想写 %q？",
		"the choices are %s":                                                                                            "可选的有 %s",
		"format %d needs a newer gilscope; this one reads up to format %d":                                              "格式 %d 需要更新版本的 gilscope；当前版本最高支持格式 %d",
		"the experiment": "实验",
		"a thread":       "线程",
		"a step":         "步骤",
		"it belongs to %s, so check its indentation; here %s":                                                   "它属于%s，请检查缩进；在这一层，%s",
		"the step does not say what to do; give it a key such as python, io or repeat":                          "这个步骤没有说明要做什么；请给它一个键，例如 python、io 或 repeat",
		`%s and %s are two steps; put "- " before each`:                                                         `%s 和 %s 是两个步骤；请在每个前面加上 "- "`,
		"%s does not go with %s, which takes no options":                                                        "%s 不能与 %s 同用，后者没有选项",
		"%s does not go with %s, which takes %s":                                                                "%s 不能与 %s 同用，后者的选项是 %s",
		"adding 0 does nothing; give another number":                                                            "加 0 没有任何作用；请换一个数",
		"the experiment is too large for a link, whose limits are %d bytes and %d expanded; share it as a file": "实验太大，无法放入链接（上限为 %d 字节，展开后 %d 字节）；请以文件形式分享",
		`the link holds no experiment: it has no "x=" after its "#"`:                                            `链接中没有实验："#" 之后没有 "x="`,
		`its format version, "f=", is missing or not a number`:                                                  `格式版本 "f=" 缺失或不是数字`,
		"the link's %s": "链接的%s",
		`its model version, "m=", is not a number`:                                                  `模型版本 "m=" 不是数字`,
		"the link is too long; the limit is %d bytes":                                               "链接太长；上限为 %d 字节",
		"the link expands too far; the limit is %d bytes":                                           "链接展开后太大；上限为 %d 字节",
		`its experiment, "x=", was cut short or changed`:                                            `实验 "x=" 被截断或改动过`,
		"the link is damaged: %s; copy the whole address again":                                     "链接已损坏：%s；请重新复制完整的地址",
		"%s is ambiguous; write the number without separators":                                      "%s 有歧义；请不要在数字中使用分隔符",
		"%s is not a whole number":                                                                  "%s 不是整数",
		"%s is too large; the limit is %v":                                                          "%s 太大；上限为 %v",
		"%s is negative; it must be at least %v":                                                    "%s 是负数；至少应为 %v",
		"%s is too small; it must be at least %v":                                                   "%s 太小；至少应为 %v",
		`the experiment is empty; it needs at least "threads"`:                                      `实验是空的；至少需要 "threads"`,
		"the experiment is too large; the limit is %d bytes":                                        "实验太大；上限为 %d 字节",
		"a second document starts here; a file holds one experiment":                                "从这里开始是第二个文档；一个文件只能包含一个实验",
		"this is not UTF-8 text (%s); save the file as UTF-8":                                       "这不是 UTF-8 文本（%s）；请把文件保存为 UTF-8",
		"not valid YAML: %s":                                                                        "不是有效的 YAML：%s",
		"the line is indented with a tab; YAML needs spaces":                                        "这一行用制表符缩进；YAML 需要空格",
		"the line has unbreakable or full-width spaces; YAML needs plain ones":                      "这一行含有不换行空格或全角空格；YAML 需要普通空格",
		`the colon is a full-width "："; YAML needs ":" and a space`:                                 `冒号是全角的“：”；YAML 需要半角的 ":" 加一个空格`,
		"the line is a Markdown fence; remove it":                                                   "这一行是 Markdown 的代码围栏；请删除",
		"remove the %%YAML line":                                                                    "请删除 %%YAML 这一行",
		"a comment starts with #, not //":                                                           "注释以 # 开头，而不是 //",
		"too much text once aliases are expanded; the limit is %d bytes":                            "展开别名后文本太多；上限为 %d 字节",
		"%s is not a percentage, such as 12.5%%":                                                    "%s 不是百分比；请写成 12.5%% 的形式",
		"this step may never run, so it cannot start a thread":                                      "这个步骤可能永远不运行，因此不能启动线程",
		`a profile has the one key "costs"`:                                                         `机器配置文件只有 "costs" 这一个键`,
		"the profile has no costs":                                                                  "机器配置文件中没有任何开销",
		"a colon needs a space after it":                                                            "冒号后面需要一个空格",
		"%v, nor %q":                                                                                "%v，也不是 %q",
		"%s is neither true nor false":                                                              "%s 既不是 true 也不是 false",
		"%s is not known here; %s":                                                                  "无法识别 %s；%s",
		"the name is empty":                                                                         "名称为空",
		"the name %s is too long; the limit is %d characters":                                       "名称 %s 太长；上限为 %d 个字符",
		"the name %s holds a line break or a control character":                                     "名称 %s 含有换行或控制字符",
		"%q is read before it has a value; give it one under counters to share it, or under locals": "%q 在赋值之前就被读取；若要共享，请在 counters 中给它初值，否则请写在 locals 中",
		"unknown version %s; give one from 2.0 to 2.7 or from 3.0 to 3.%[2]d, a free-threaded build from 3.13t to 3.%[2]dt, or one of %s, %s and %s": "未知的版本 %s；可用的有 2.0 至 2.7、3.0 至 3.%[2]d、自由线程版 3.13t 至 3.%[2]dt，以及 %s、%s 和 %s",
		"the result does not fit in 64 bits":                                 "结果超出 64 位整数的范围",
		"division by zero":                                                   "除数为零",
		"a shift by a negative count":                                        "移位的位数为负",
		"give one statement, on one line":                                    "请只写一条语句，且写在一行内",
		`expected an assignment, such as "z = (x + y) * 10" or "count += 1"`: `此处应为赋值语句，例如 "z = (x + y) * 10" 或 "count += 1"`,
		"the statement ends too soon":                                        "语句不完整",
		"/ gives a float in Python 3; use //":                                "/ 在 Python 3 中得到浮点数；请用 //",
	}
}
