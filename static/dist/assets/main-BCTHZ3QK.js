import"./chunk-N4V2TSBX.js";
