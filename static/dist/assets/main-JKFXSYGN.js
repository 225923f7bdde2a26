import"./chunk-UP5EJ2TT.js";
