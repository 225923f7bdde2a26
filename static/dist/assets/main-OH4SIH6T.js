import"./chunk-B5G2N3LI.js";
