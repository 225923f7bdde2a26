import"./chunk-WRRYHUQI.js";
