import"./chunk-HHLQBAHC.js";
