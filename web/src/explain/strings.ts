import { strings } from "../i18n";

export const t = strings({
  unavailable: ["This moment cannot be fetched. Trying again.", "暂时无法获取这一刻的状态，正在重试。"],
  more: [(n: string) => `and ${n} more`, (n: string) => `另有 ${n} 个`],

  gil: ["The GIL", "GIL"],
  gilOf: [(name: string) => `The GIL of ${name}`, (name: string) => `${name} 的 GIL`],
  gils: ["A GIL each", "各有一把 GIL"],
  holder: ["Holder", "持有者"],
  free: ["free", "空闲"],
  heldFor: [(time: string) => `for ${time}`, (time: string) => `已持有 ${time}`],
  ticker: ["Ticker", "tick 计数"],
  estimated: ["Estimated between two events", "根据前后两个事件估算"],
  timer: ["Timer", "计时器"],
  dropRequest: ["Drop request", "释放请求"],
  none: ["none", "无"],
  from: [(name: string) => `from ${name}`, (name: string) => `来自 ${name}`],
  waiters: ["Waiting, longest first", "等待者（久的在前）"],
  nobody: ["nobody", "无人"],
  failed: [(n: string) => `${n} failed`, (n: string) => `无效唤醒 ${n} 次`],

  cores: ["Cores", "核心"],
  core: [(n: number) => `Core ${n}`, (n: number) => `核心 ${n}`],
  unseen: ["None of its threads seen", "未见本程序的线程"],
  busy: [(n: number, of: number) => `${n} of ${of} busy`, (n: number, of: number) => `${of} 个中有 ${n} 个在忙`],

  threads: ["Threads", "线程"],
  lastSeen: ["Where it last let go of the GIL", "上次释放 GIL 的位置"],

  bytecode: [(name: string) => `Bytecode of ${name}`, (name: string) => `${name} 的字节码`],
  stack: ["Value stack", "值栈"],
  empty: ["empty", "空"],
  check: ["check", "检查点"],
  checkHelp: ["A switch can fall after this instruction", "这条指令之后可能发生切换"],

  counters: ["Counters", "计数器"],
  objects: ["Reference counts", "引用计数"],
  shouldBe: [(n: string) => `should be ${n}`, (n: string) => `本应是 ${n}`],
  knownAtEnd: ["known only at the end", "只有结束时才知道"],
  freed: ["freed", "已释放"],
  hasRead: [(name: string, n: string) => `${name} has read ${n}`, (name: string, n: string) => `${name} 读到 ${n}`],

  locks: ["Locks", "锁"],
  mutex: ["C mutex", "C 互斥量"],
  awaitedBy: [(names: string) => `awaited by ${names}`, (names: string) => `${names} 在等`],
  queues: ["Queues", "队列"],

  heap: ["Objects", "对象"],
  heapOf: [(name: string) => `Objects of ${name}`, (name: string) => `${name} 的对象`],
  freedAtOnce: ["Freed by their counts", "引用计数释放"],
  garbage: ["Uncollected cycles", "等待回收的循环引用"],
  collected: ["Collected", "已回收"],
  kept: ["In use", "使用中"],
  collector: ["Collecting now", "正在回收"],

  signals: ["Signals", "信号"],
  noSignal: ["None is pending", "没有待处理的信号"],
  pending: [(time: string) => `Pending for ${time}`, (time: string) => `已等待处理 ${time}`],
});
