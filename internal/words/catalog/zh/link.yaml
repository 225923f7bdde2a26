link.too_large: 实验太大，无法放入链接（上限为 {1} 字节，展开后 {2} 字节）；请以文件形式分享
link.cut_short: 实验 "x=" 被截断或改动过
link.no_experiment: 链接中没有实验："#" 之后没有 "x="
link.bad_format: 格式版本 "f=" 缺失或不是数字
link.newer_format: 链接的{1}
link.bad_model: 模型版本 "m=" 不是数字
link.too_long: 链接太长；上限为 {1} 字节
link.expands: 链接展开后太大；上限为 {1} 字节
link.damaged: 链接已损坏：{1}；请重新复制完整的地址
