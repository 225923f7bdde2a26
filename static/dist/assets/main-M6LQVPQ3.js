import"./chunk-PTQBUT37.js";
