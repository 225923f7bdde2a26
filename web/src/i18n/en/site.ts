// The static site, and how far a link reaches.

export const site = {
  loading: "Starting the simulator…",
  inBrowser: "Running in your browser",
  inBrowserMeans:
    "Nothing that you type or open here leaves this computer. " +
    "For real runs, recordings of your own programs, rooms and live load, install gilscope and run `gilscope serve`.",
  needsServer: "A room needs a server. Install gilscope, and run `gilscope serve --share`.",

  linkOnComputer: (wider: string) => `This link works only on this computer, while it serves gilscope. ${wider}`,
  linkOnNetwork: (wider: string) => `This link works only on this network, while gilscope is served there. ${wider}`,
  linkInTab: "The trace is only in this tab, so its link will not open. Send its file, or export HTML under Share.",
  nameSite:
    "For links that anyone can open, publish the static site and start gilscope with `--site-url`. " +
    "Or export HTML under Share.",
  publish: "For links that anyone can open, publish this site on a public host.",
  exportRecording: "To give a recording to anyone else, export HTML under Share.",
};
