import"./chunk-AMDUMMFU.js";
