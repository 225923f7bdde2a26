import"./chunk-ZD4QJDHM.js";
