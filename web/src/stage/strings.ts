import { strings } from "../i18n";

export const t = strings({
  range: [(from: string, to: string) => `${from} to ${to}`, (from: string, to: string) => `${from} 至 ${to}`],
  clearRange: ["Back to the whole run", "回到整次运行"],
  simulated: ["Simulated", "模拟"],
  measured: ["Measured", "实测"],
  sampled: ["Sampled", "采样"],
  simulatedMeans: ["A model computed these figures. No Python ran.", "这些数字由模型算出，并未运行 Python。"],
  measuredMeans: ["Every event was recorded as it happened.", "每个事件都在发生时被记录下来。"],
  sampledMeans: [
    "The state was read at intervals, so short events are missing.",
    "状态按固定间隔读取，短暂的事件会被漏掉。",
  ],

  choose: ["Apply the controls and panels to this one", "让控件和面板作用于这一项"],
  remove: [(letter: string) => `Remove ${letter}`, (letter: string) => `移除 ${letter}`],
  running: ["Running", "正在运行"],
  loading: ["Running the experiment…", "正在运行实验…"],
  starting: ["Starting a real run on this machine…", "正在本机上启动真实运行…"],
  nothing: ["There is nothing to show yet.", "暂时没有可显示的内容。"],
  partialMeans: [
    "The picture and the figures cover only the start of the run.",
    "画面和数字只涵盖这次运行的开头一段。",
  ],
  gist: [
    (time: string, busy: string) => `${time} · ${busy} cores busy`,
    (time: string, busy: string) => `${time} · ${busy} 个核心繁忙`,
  ],
  crowded: [
    (load: string) =>
      `This machine was already ${load} busy, so the run may have had fewer cores than the model gives it.`,
    (load: string) => `本机当时已有 ${load} 的负载，这次运行得到的核心可能比模型假定的少。`,
  ],
  notes: [(n: number) => `${n} notes:`, (n: number) => `${n} 条说明：`],
  failed: ["This run cannot be shown:", "无法显示这次运行："],

  transport: ["Playback", "播放控制"],
  play: ["Play", "播放"],
  pause: ["Pause", "暂停"],
  stepBack: ["Step back", "后退一步"],
  stepForward: ["Step forward", "前进一步"],
  stride: ["Step by", "步进单位"],
  event: ["Event", "事件"],
  handoff: ["Hand-off", "交接"],
  finding: ["Finding", "发现"],
  tick: ["Tick", "tick"],
  slower: ["Slower", "减速"],
  faster: ["Faster", "加速"],
  realTime: ["Real time", "实际速度"],
  timesSlower: [(n: string) => `${n}× slower`, (n: string) => `放慢 ${n} 倍`],
  timesFaster: [(n: string) => `${n}× faster`, (n: string) => `加快 ${n} 倍`],
  wholeRun: ["Whole run", "全程"],
  moment: ["At the playhead", "播放头处"],
  whyHint: ["Pause or step to read why things stand as they do.", "暂停或单步，即可看到此刻为何如此。"],
});
