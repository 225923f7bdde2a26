export * from "./analysis";
export * from "./editor";
export * from "./run";
export * from "./shell";
export * from "./teaching";
