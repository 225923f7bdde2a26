import"./chunk-YFON36CG.js";
