import"./chunk-G5RWU5PX.js";
