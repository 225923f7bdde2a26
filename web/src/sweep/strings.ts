import { strings } from "../i18n";

export const t = strings({
  invitation: [
    "Run the experiment over a range of one or two settings, and plot what it does.",
    "在一项或两项设置的一系列取值上运行实验，并画出结果。",
  ],
  vary: ["Vary", "改变"],
  andVary: ["And", "同时改变"],
  nothing: ["Nothing else", "无"],
  values: ["Values", "取值"],
  valuesOf: [(setting: string) => `Values of ${setting}`, (setting: string) => `${setting}的取值`],
  seeds: ["Seeds", "种子数"],
  run: ["Sweep", "扫描"],
  stop: ["Stop", "停止"],
  plot: ["Figure to plot", "要绘制的指标"],
  finished: [
    (done: number, all: number) => `${done} of ${all} points`,
    (done: number, all: number) => `已完成 ${done} / ${all} 个点`,
  ],
  hint: [
    "The band spans the seeds. Click a point to open its run.",
    "色带表示各个种子的范围。点击一个点即可打开对应的运行。",
  ],
  points: ["Points", "数据点"],
  open: ["Open this run", "打开这次运行"],
  partial: ["Partial", "不完整"],
  starting: ["Starting…", "正在开始…"],
  markHint: ["A cross marks a point with a warning in the table.", "带叉号的点在表格中有警告。"],
  deadlock: ["Deadlock", "死锁"],
  someDeadlock: [
    (n: number, all: number) => `Deadlock in ${n} of ${all}`,
    (n: number, all: number) => `${all} 次中有 ${n} 次死锁`,
  ],
  fromSeeds: [
    (n: number, all: number) => `From ${n} of ${all} seeds`,
    (n: number, all: number) => `仅来自 ${all} 个种子中的 ${n} 个`,
  ],
  noJobFinished: ["No job finished", "没有任务完成"],
  notMeasured: ["Not measured", "未测得"],
  backlog: ["Jobs still wait", "仍有任务在等待"],
  wall_s: ["Time", "耗时"],
  cores_busy: ["Cores busy", "繁忙核心数"],
  handoffs: ["Hand-offs", "交接次数"],
  failed_wakeups: ["Failed wake-ups", "无效唤醒次数"],
  throughput: ["Throughput a second", "每秒吞吐量"],
  wait_p99_s: ["p99 wait for the GIL", "GIL 等待的 p99"],
  latency_p99_s: ["p99 latency", "p99 延迟"],
});
