// The static site, and how far a link reaches.

export const site = {
  loading: "正在启动模拟器…",
  inBrowser: "在你的浏览器中运行",
  inBrowserMeans:
    "你在这里输入或打开的内容不会离开这台电脑。" +
    "要使用真实运行、录制自己的程序、教室和实时负载，请安装 gilscope 并运行 `gilscope serve`。",
  needsServer: "教室需要服务器。请安装 gilscope 并运行 `gilscope serve --share`。",

  linkOnComputer: (wider: string) => `此链接只能在这台电脑上打开，且 gilscope 须保持运行。${wider}`,
  linkOnNetwork: (wider: string) => `此链接只能在当前网络内打开，且 gilscope 须保持运行。${wider}`,
  linkInTab: "这份记录只存在于此标签页中，它的链接无法打开。请发送原文件，或在“分享”中导出 HTML。",
  nameSite: "要让任何人都能打开链接，请发布静态站点，并用 `--site-url` 启动 gilscope；也可以在“分享”中导出 HTML。",
  publish: "要让任何人都能打开链接，请把本站点发布到公开的主机上。",
  exportRecording: "要把记录发给其他人，请在“分享”中导出 HTML。",
};
