import"./chunk-GL2VVCQC.js";
