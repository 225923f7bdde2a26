import"./chunk-2P6NU34Q.js";
