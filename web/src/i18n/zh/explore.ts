// Exploring a program's schedules, choosing one by hand, and the challenges.

export const explore = {
  title: "它会出错吗？",
  titleMeans: "在多个 Python 版本上，尝试线程的每一种运行顺序",
  checksMend: "边改边检查所有调度",
  start: "探索",
  again: "重新探索",
  stop: "停止",
  running: "正在尝试各种调度…",
  complete: (n: string) => `所有调度都已试过，共 ${n} 种。选一个结果，看看它是怎么发生的。`,
  incomplete: (n: string) => `没有试完所有调度，只试了 ${n} 种，可能还有别的结果。`,
  stopped: (n: string) => `已停止。试过 ${n} 种调度，可能还有别的结果。`,
  unlisted: (n: string) => `另有 ${n} 种结果未列出。`,
  outcomes: "各种结果",
  outcome: "可能的结果",
  secondTest: "第二个测试",
  progressOf: (name: string) => `${name} 的进度`,
  allTried: (n: string) => `${n} 种全部试过`,
  tried: (n: string) => `已试 ${n} 种`,
  never: "不会出现",
  notFound: "未发现",
  deadlock: "死锁",
  limit: "到达上限仍未结束",
  silent: "正常结束，没有输出",
  switches: (n: number) => `切换 ${n} 次`,
  timeout: "外加一次超时",
  chosenMeans: "线程的运行顺序是指定的，所以这里的时间不代表通常情况。",
  ordinaryRun: "回到普通运行",
};

export const gists = {
  fails: "会出错",
  varies: "结果不一",
  endless: "未能结束",
  safe: "结果唯一",
  open: "不确定",
  refused: "未运行",
};

export const conflicts = {
  read: (name: string) => `读取 ${name}`,
  write: (name: string) => `写入 ${name}`,
  take: (name: string) => `获取 ${name}`,
  wait: (name: string) => (name ? `等待 ${name}` : "等待"),
  raise: (name: string) => `抛出 ${name}`,
};

export const scheduler = {
  title: "你来当调度器",
  titleMeans: "每一步执行哪个线程，由你决定",
  invitation: "选择下一步执行哪个线程。",
  keys: "按下线程的编号执行一行，同时按 Shift 执行一条指令，按 R 一直运行。",
  holders: "谁持有什么",
  free: "空闲",
  noGIL: "没有 GIL",
  waits: (what: string) => `等待${what}`,
  notBegun: "尚未开始",
  ended: "已结束",
  nextInstruction: "下一条指令",
  moveOf: (thread: string, move: string) => `${thread}：${move}`,
  toCheck: (thread: string) => `让 ${thread} 执行到下一个检查点`,
  restart: "重新开始",
  finish: "全部运行完",
};

export const moves = {
  line: "一行",
  lineMeans: "让这个线程运行到下一行",
  instruction: "一条指令",
  instructionMeans: "让这个线程执行一条指令",
  on: "一直运行",
  onMeans: "让这个线程一直运行，直到它等待或结束",
};

export const challenge = {
  challenges: "挑战：先触发错误，再修复它",
  challenge: "挑战",
  stages: "阶段",
  break: "触发错误",
  mend: "修复错误",
  done: "（已完成）",
  solved: "已完成",
  broken: "已触发错误",
  mended: "已修复",
  hint: "提示",
  anotherHint: "再给一个提示",
  hideHints: "收起提示",
  useVersion: (python: string) => `换到 ${python}`,
  original: "恢复原来的程序",
  nowMend: "现在修复它",
  nowBreak: "现在让原程序出错",
  next: "下一个挑战",
  allSolved: "你已完成全部挑战。",
};
