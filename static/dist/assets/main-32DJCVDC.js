import"./chunk-ZJBRDM2C.js";
