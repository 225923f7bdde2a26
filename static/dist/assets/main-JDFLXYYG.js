import"./chunk-26K24GU6.js";
