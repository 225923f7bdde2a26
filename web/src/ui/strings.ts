import { strings } from "../i18n";

export const t = strings({
  close: ["Close", "关闭"],
  undo: ["Undo", "撤销"],
  redo: ["Redo", "重做"],
  loading: ["Loading…", "正在加载…"],
  notLoaded: ["This part of the page could not be downloaded.", "页面的这一部分未能下载。"],
  reload: ["Reload", "重新加载"],
  decrease: [(what: string) => `Decrease ${what}`, (what: string) => `减少${what}`],
  increase: [(what: string) => `Increase ${what}`, (what: string) => `增加${what}`],
  copied: ["Copied", "已复制"],
  copyByHand: ["Copy this:", "请复制以下内容："],
});
