import { strings } from "../i18n";

export const t = strings({
  roomMeans: [
    "Followers see your experiment, playhead and zoom on their own screens, and vote on each question. They also see any recording that you have open.",
    "跟随者会在自己的屏幕上看到你的实验、播放头和缩放，并对每道题投票。你打开的录制，他们同样能看到。",
  ],
  needsShare: [
    "To let a class follow on their phones, start the server with `gilscope serve --share`.",
    "要让全班用手机跟随，请用 `gilscope serve --share` 启动服务器。",
  ],
  needsSecret: [
    "Only the presenter can open a room. Use the address that `gilscope serve --share` printed.",
    "只有演示者才能开启教室。请使用 `gilscope serve --share` 打印出的地址。",
  ],
  open: ["Open a room", "开启教室"],
  end: ["End the class", "下课"],
  qr: ["QR code of the room's address", "教室地址的二维码"],
  followers: [(n: number) => `${n} following`, (n: number) => `${n} 人跟随`],
  reconnecting: ["Reconnecting…", "正在重新连接…"],
  unled: [
    (id: string) => `Room ${id} is open, but this tab does not lead it.`,
    (id: string) => `教室 ${id} 已开启，但不由此标签页主持。`,
  ],
  takeOver: ["Lead it from here", "在这里主持"],
  onlyQuestion: [
    "The class sees only this lesson's question, because the rest tells its answer.",
    "全班目前只能看到本课的问题，因为其余内容会透露答案。",
  ],
  showAll: ["Show them everything", "向全班展示全部内容"],

  waiting: ["Waiting for the presenter…", "正在等待演示者…"],
  live: ["Following the presenter", "正在跟随演示者"],
  away: ["The presenter is reconnecting", "演示者正在重新连接"],
  ended: ["The class has ended", "已经下课"],
  wandering: ["You are on your own", "你正在自行浏览"],
  voteOpen: ["A vote is open", "投票已开始"],
  explore: ["Explore", "自行探索"],
  rejoin: ["Rejoin", "重新跟随"],
  vote: ["Choose your prediction.", "请选择你的预测。"],
  voted: ["You have voted. You can change your mind until the answer is shown.", "已投票。答案揭晓前还可以改。"],
  unsent: [
    "Your vote is not sent yet. It goes as soon as there is a connection.",
    "你的投票尚未送出。连接恢复后会立即发送。",
  ],
  uncounted: ["This choice did not arrive in time, so it was not counted.", "这次选择没有及时送达，因此未被计入。"],
  lessonWithheld: [
    "This lesson opens when its answer is revealed. The others are in Lessons.",
    "答案揭晓后即可查看本课。其他课程在“课程”里。",
  ],
});
