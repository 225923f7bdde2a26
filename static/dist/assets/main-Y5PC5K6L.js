import"./chunk-CUNCAWMA.js";
