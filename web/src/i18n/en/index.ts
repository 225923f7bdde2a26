export * from "./analysis";
export * from "./editor";
export * from "./explore";
export * from "./learning";
export * from "./program";
export * from "./run";
export * from "./shell";
export * from "./teaching";
export { default as timeline } from "../../../../internal/words/catalog/en/timeline.json";
