import"./chunk-TAQ44P2D.js";
