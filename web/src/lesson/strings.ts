import { strings } from "../i18n";

export const t = strings({
  lessons: ["Lessons", "课程"],
  ownCourse: ["Make your own course", "编排自己的课程"],
  ownCourseMeans: [
    "Choose and order lessons and your own experiments, to present.",
    "挑选课程和自己的实验，排好顺序用于演示。",
  ],
  variants: ["Variants", "变体"],
  changed: ["Changed", "已修改"],
  ownExperiment: ["Your experiment", "你的实验"],
  recording: ["A recording", "一段录制"],
  recordingOf: [(program: string) => `A recording of ${program}`, (program: string) => `${program} 的录制`],
  running: ["The timeline grows as the run goes on.", "时间线会随着运行不断增长。"],
  comparing: [
    "These runs share one time axis, one zoom and one playhead.",
    "这几次运行共用同一条时间轴、同一缩放和同一个播放头。",
  ],
  uneventful: [
    (time: string, busy: string, handoffs: string) =>
      `This run lasts ${time}. Cores busy: ${busy}. Hand-offs of the GIL: ${handoffs}.`,
    (time: string, busy: string, handoffs: string) =>
      `这次运行历时 ${time}：平均 ${busy} 个核心繁忙，GIL 交接 ${handoffs} 次。`,
  ],
  predict: ["Predict", "先预测"],
  choices: ["Choices", "选项"],
  theAnswer: [" (the answer)", "（正确答案）"],
  right: ["That is right.", "回答正确。"],
  wrong: ["Not quite. The answer is marked.", "不对，正确答案已标出。"],
  python: ["The Python", "对应的 Python"],
  explanation: ["What happens", "发生了什么"],
  figures: [
    "These figures are simulated, and come from the lesson's own variants.",
    "以上数字均为模拟结果，来自本课自带的各个变体。",
  ],
  next: [(title: string) => `Next: ${title}`, (title: string) => `下一课：${title}`],
});
