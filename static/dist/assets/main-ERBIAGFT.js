import"./chunk-M6TKX5SJ.js";
