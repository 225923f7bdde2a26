import"./chunk-CFS3MKFO.js";
