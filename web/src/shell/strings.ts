import { strings } from "../i18n";

export const t = strings({
  lessons: ["Lessons", "课程"],
  previous: ["Previous lesson", "上一课"],
  next: ["Next lesson", "下一课"],
  open: ["Open", "打开"],
  copyLink: ["Copy link", "复制链接"],
  share: ["Share", "分享"],
  present: ["Present", "演示"],
  light: ["Light theme", "浅色主题"],
  dark: ["Dark theme", "深色主题"],
  help: ["Keys and gestures", "按键与手势"],
  course: ["Your course", "你的课程"],
  timeline: ["Timeline", "时间线"],
  openInFull: ["Open in gilscope", "在 gilscope 中打开"],
  drop: ["Drop a trace, an experiment or a course to open it", "松开即可打开轨迹、实验或课程文件"],

  panels: ["Panels", "面板"],
  lesson: ["Lesson", "讲解"],
  whatif: ["What if", "如果…"],
  threads: ["Threads", "线程"],
  compare: ["Compare", "对比"],
  blame: ["Blame", "归因"],
  sweep: ["Sweep", "扫描"],
  build: ["Build", "构建"],

  reconnecting: ["The server cannot be reached. Reconnecting…", "无法连接服务器，正在重试…"],
  working: ["Opening…", "正在打开…"],
  refused: ["That did not work:", "操作未成功："],
  dismiss: ["Dismiss", "知道了"],
  startOver: ["Open the first lesson", "打开第一课"],
  locked: [
    "This server has a recording open. To see it, open the address with `#presenter=` that gilscope printed in its terminal. This browser will remember it.",
    "这台服务器打开了一份录制。若要查看，请打开 gilscope 在终端里打印出的、带有 `#presenter=` 的地址。此浏览器会记住它。",
  ],
  otherModel: [
    "This link was made under another version of the model, so the picture may differ from what its sender saw.",
    "此链接生成于另一个版本的模型，画面可能与发送者看到的不同。",
  ],
  unknownVariant: [
    (id: string, ids: string) => `This lesson has no variant “${id}”, so its first one is shown. It has ${ids}.`,
    (id: string, ids: string) => `本课没有变体“${id}”，因此显示的是第一个。现有的变体是 ${ids}。`,
  ],
  runLeftOut: [
    "A compared run in this link could not be opened, and is left out. The link may have been cut short.",
    "此链接中有一次用于对比的运行无法打开，已被略去。链接可能被截断了。",
  ],
  tooLong: [
    "This experiment is too long for a link. Save it as a file in Build.",
    "此实验太长，无法放进链接。请在“构建”中保存为文件。",
  ],

  link: ["Link", "链接"],
  linkMeans: [
    "A link holds the experiment and your view, and opens the same on any gilscope.",
    "链接包含实验和当前视图，在任何 gilscope 上打开都一样。",
  ],
  linkToRecording: [
    "A link to a recording works only while this server holds it.",
    "指向录制的链接只在本服务器保留该录制期间有效。",
  ],
  localLink: [
    "A localhost link works only where gilscope is running. For anyone else, export the HTML file below: it plays with no server.",
    "localhost 链接只在运行着 gilscope 的电脑上有效。要发给其他人，请导出下面的 HTML 文件，它无需服务器即可播放。",
  ],
  copyEmbed: ["Copy code to embed", "复制嵌入代码"],
  export: ["Export", "导出"],
  room: ["Room", "教室"],

  page: ["Page", "页面"],
  space: ["Space", "空格"],
  keyPlay: ["Play or pause", "播放或暂停"],
  keyStep: ["Step back, step forward", "后退一步、前进一步"],
  keySpeed: ["Slower, faster", "减速、加速"],
  keyPresent: ["Start or stop presenting", "开始或退出演示"],
  keyNext: ["Next slide", "下一张"],
  keyPrevious: ["Previous slide", "上一张"],
  keyBlank: ["Blank the screen", "黑屏"],
  keyRoom: ["Show the room's code", "显示教室二维码"],
  licences: ["Licences of the libraries in this page", "本页所用程序库的许可证"],
});
