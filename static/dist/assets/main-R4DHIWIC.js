import"./chunk-TMEZ7KA3.js";
