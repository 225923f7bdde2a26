import { strings } from "../i18n";

export const t = strings({
  slides: ["Slides", "幻灯片"],
  previous: ["Previous slide", "上一张"],
  next: ["Next slide", "下一张"],
  leave: ["Stop presenting", "退出演示"],
  invite: ["Show the room's code", "显示教室二维码"],
  inviteMore: [(n: number) => `${n} following: invite more`, (n: number) => `${n} 人跟随：邀请更多人`],
  answer: ["The answer", "答案"],
  reveal: ["Reveal", "揭晓"],
  watch: ["Watch it", "看看过程"],
  votes: [(n: number) => (n === 1 ? "1 vote" : `${n} votes`), (n: number) => `${n} 票`],
  reopen: ["Open the vote again", "重新开放投票"],
  passedOver: [
    (parts: number[], cause: string) =>
      parts.length === 1
        ? `Part ${parts.join()} cannot be opened, and is passed over: ${cause}`
        : `Parts ${parts.join(", ")} cannot be opened, and are passed over. The first: ${cause}`,
    (parts: number[], cause: string) => `第 ${parts.join("、")} 部分无法打开，已跳过：${cause}`,
  ],
  damaged: [(cause: string) => `The course cannot be read: ${cause}`, (cause: string) => `无法读取课程：${cause}`],
  unchanged: [(cause: string) => `The course stays as it was: ${cause}`, (cause: string) => `课程未作改动：${cause}`],
  notJSON: ["it is cut off, or is not JSON", "内容被截断，或者不是 JSON"],
  misfit: ["this is missing, or of the wrong kind", "此项缺失，或类型不对"],
  otherFormat: ["this release reads course format 1", "此版本只能读取格式 1 的课程"],
  unknownKey: [
    "a part has lesson and captions, or else link, title and caption",
    "每一部分只能有 lesson 和 captions，或者 link、title 和 caption",
  ],
  tooLong: [(n: number) => `the limit is ${n} characters`, (n: number) => `上限为 ${n} 个字符`],
  tooManyParts: [(n: number) => `the limit is ${n} parts`, (n: number) => `上限为 ${n} 个部分`],
  tooLarge: [(n: number) => `the limit is ${n} bytes`, (n: number) => `上限为 ${n} 字节`],

  emptyCourse: [
    "Until you add something here, Present goes through every lesson in order. Your course stays in the address while you set up more experiments.",
    "在此添加内容之前，演示会依次播放所有课程。准备其他实验期间，你的课程会一直保存在地址栏里。",
  ],
  addLesson: ["Add a lesson…", "添加一课…"],
  addShown: ["Add what is on the timeline", "添加时间线上的内容"],
  unknownLesson: [(id: string) => `${id} (no such lesson here)`, (id: string) => `${id}（此处没有这一课）`],
  title: ["Title", "标题"],
  caption: ["Caption", "说明文字"],
  earlier: ["Move earlier", "前移"],
  later: ["Move later", "后移"],
  remove: ["Remove", "移除"],
  openCourse: ["Open a course", "打开课程文件"],
  saveCourse: ["Save as a file", "保存为文件"],
  copyCourse: ["Copy the course's link", "复制课程链接"],
  startCourse: ["Present this course", "演示此课程"],
});
