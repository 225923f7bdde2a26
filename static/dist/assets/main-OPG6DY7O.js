import"./chunk-UCHR5YXA.js";
