export { Axis, lengthOf, type Range } from "./axis";
export type { Feed, FeedMessage } from "./feed";
export { keysOver } from "./grid";
export { inNanoseconds } from "./findings";
export { bindKeys, keyHelp } from "./keys";
export { caveatOf, coreLook, findingLabel, stateLook, themed, toneStyle, word, type Sample, type Theme } from "./look";
export { Store } from "./store";
export { Timeline, type TimelineOptions } from "./timeline";
