import"./chunk-TUKDPIIV.js";
