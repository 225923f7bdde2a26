import"./chunk-3R6UWFRO.js";
