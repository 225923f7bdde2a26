import"./chunk-JLAQSEVE.js";
