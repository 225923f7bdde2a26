import"./chunk-5SXBUIOJ.js";
