export { Axis, type Range } from "./axis";
export type { Feed, FeedMessage } from "./feed";
export { keysOver } from "./grid";
export { inNanoseconds } from "./findings";
export { bindKeys, keyHelp } from "./keys";
export { coreLook, findingLabel, stateLook, themed, type Sample, type Theme } from "./look";
export { Store } from "./store";
export { Timeline, type TimelineOptions } from "./timeline";
