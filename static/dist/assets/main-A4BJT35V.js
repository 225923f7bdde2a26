import"./chunk-DUPGXEGS.js";
