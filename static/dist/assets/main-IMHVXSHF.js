import"./chunk-GE4PCXIC.js";
