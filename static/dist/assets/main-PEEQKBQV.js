import"./chunk-3DGRH5L2.js";
