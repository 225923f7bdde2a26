import"./chunk-L2GACF7D.js";
