import { strings } from "../i18n";

export const t = strings({
  invitation: [
    "Put up to four runs on one time axis. Choose one on the timeline to change it with the controls or in Build.",
    "最多可把四次运行放在同一条时间轴上。在时间线上选中其中一项，即可用控件或“构建”来修改它。",
  ],
  needsExperiment: ["A recording has no settings to vary.", "录制没有可以改变的设置。"],
  fromLesson: ["From the lesson", "本课的变体"],
  oneChange: ["One change", "改动一处"],
  anyChange: ["Any change", "任意改动"],
  reality: ["On this machine", "在本机上"],
  copyToEdit: ["A copy to edit", "一份可修改的副本"],
  cores: [(n: number) => (n === 1 ? "1 core" : `${n} cores`), (n: number) => `${n} 个核心`],
  interval: [(value: string) => `Interval ${value}`, (value: string) => `间隔 ${value}`],
  processes: ["A process each", "各用一个进程"],
  countOf: [(name: string) => `Threads of ${name}`, (name: string) => `${name} 的线程数`],
  original: ["The original", "原实验"],
  copy: ["A copy: change it with the controls", "副本：用控件来修改它"],
  model: ["The model", "模型"],
  recording: ["A recording", "一份录制"],
  hostRun: ["Real OS threads", "真实的操作系统线程"],
  realRun: [
    (version: string) => `Real CPython ${version}`.trim(),
    (version: string) => `真实的 CPython ${version}`.trim(),
  ],
  sameAs: [(letter: string) => `the experiment of ${letter}`, (letter: string) => `${letter} 的实验`],
  runForReal: ["Run for real", "真实运行"],
  realMeans: [
    "Run this experiment on this machine, and show it beside the model",
    "在本机上运行此实验，并与模型并排显示",
  ],
  table: ["What changed", "有何不同"],
  same: ["same", "相同"],
  error: [(share: string) => `model ${share}`, (share: string) => `模型 ${share}`],
  ratioMeans: ["The small figures compare each run with A.", "小号数字是各次运行与 A 之比。"],
  errorMeans: [
    "The model's error is its figure less the measured one, as a share of the measured one. A real run differs from one time to the next.",
    "模型误差等于模型值减去实测值，再除以实测值。真实运行的结果每次都会有所不同。",
  ],
});
