import"./chunk-EMQL55BH.js";
