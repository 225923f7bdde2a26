import"./chunk-SPQH6SV6.js";
