room.not_shared: 其他人无法访问这台服务器；若要开启教室，请用 --share 启动 gilscope
room.open: 开启教室
room.lead: 主持教室
room.bad_id: "{1:.20q} 不是教室编号，编号由 {2} 个字母和数字组成；请检查地址"
room.too_many: 教室太多；上限为同时 {1} 个
room.ended: 教室已结束
room.voting_over: 投票已结束
room.only_presenter: 只有演示者能控制教室
room.no_role: 第一条消息必须带有 secret 或 voter
room.scene_too_large: 要同步的画面太大；上限为 {1} 字节
room.long_name: 投票人或投票的名称太长；上限为 {1} 字节
room.bad_choices: 一次投票应有 1 至 {1} 个选项，不能是 {2} 个
room.bad_tally: 票数只能随已揭晓的投票给出，且每个选项各有一个
room.no_such_choice: 当前的投票没有这个选项
room.too_many_voters: 投票人太多；上限为 {1} 人
