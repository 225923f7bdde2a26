import"./chunk-R6ERJXV5.js";
