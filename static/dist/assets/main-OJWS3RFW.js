import"./chunk-55WTOPWJ.js";
