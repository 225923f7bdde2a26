import"./chunk-ZHQUQOIO.js";
