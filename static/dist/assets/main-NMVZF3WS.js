import"./chunk-CCPORIT2.js";
