import"./chunk-OIUUNWSV.js";
