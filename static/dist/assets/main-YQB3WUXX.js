import"./chunk-SOTZDE4C.js";
