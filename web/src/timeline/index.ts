export { Axis, type Range } from "./axis";
export { inNanoseconds } from "./findings";
export { bindKeys, keyHelp } from "./keys";
export { coreLook, findingLabel, stateLook, themed, type Sample, type Theme } from "./look";
export { HttpTiles, type TileSource } from "./source";
export { Timeline, type TimelineOptions } from "./timeline";
