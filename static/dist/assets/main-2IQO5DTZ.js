import"./chunk-NGSMAUHT.js";
