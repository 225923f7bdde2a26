import { strings } from "../i18n";

export const t = strings({
  settings: ["Settings", "设置"],
  python: ["Python", "Python"],
  tickGIL: ["2.7 · tick GIL", "2.7 · tick GIL"],
  timedGIL: [(version: string) => `${version} · timed GIL`, (version: string) => `${version} · 计时式 GIL`],
  noGIL: ["3.14t · no GIL", "3.14t · 无 GIL"],
  jython: ["Jython · sketch", "Jython · 示意"],
  priorityGIL: ["Priority GIL · proposal", "优先级 GIL · 提案"],
  unsafe: ["Unsafe · hypothetical", "无保护 · 假想"],
  cores: ["Cores", "核心数"],
  check_interval: ["Check interval", "检查间隔"],
  switch_interval: ["Switch interval", "切换间隔"],
  machine: ["Machine", "机器"],
  linux: ["Linux today", "如今的 Linux"],
  mac: ["Mac, 2009", "2009 年的 Mac"],
  threads: [(n: number) => (n === 1 ? "1 thread" : `${n} threads`), (n: number) => `${n} 个线程`],
  notRun: [
    "Your last edit has an error, so the timeline shows the run before it.",
    "最近的修改有错误，因此时间线显示的是此前的运行。",
  ],
  showFault: ["Show the error", "查看错误"],
  discard: ["Discard the edit", "放弃修改"],
  work: ["Kind of work", "工作类型"],
  count: ["Count", "数量"],
  priority: ["Priority", "优先级"],
  low: ["Low priority", "低优先级"],
  normal: ["Normal priority", "普通优先级"],
  high: ["High priority", "高优先级"],
  own: ["Its own steps", "自定义步骤"],
  cpu: ["Computes in Python", "用 Python 计算"],
  io: ["Does I/O", "进行 I/O"],
  sleeper: ["Sleeps", "休眠"],
  holding: ["C code, holds the GIL", "C 代码，持有 GIL"],
  releasing: ["C code, releases the GIL", "C 代码，释放 GIL"],
  recorded: [
    (python: string, cores: number, threads: number) =>
      [python && `Python ${python}`, cores > 0 && `cores: ${cores}`, `threads: ${threads}`].filter(Boolean).join(" · "),
    (python: string, cores: number, threads: number) =>
      [python && `Python ${python}`, cores > 0 && `${cores} 个核心`, `${threads} 个线程`].filter(Boolean).join(" · "),
  ],
});
