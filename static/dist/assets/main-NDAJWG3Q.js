import"./chunk-R6WTRZVO.js";
