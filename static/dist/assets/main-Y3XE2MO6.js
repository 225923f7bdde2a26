import"./chunk-HCBNH4FJ.js";
