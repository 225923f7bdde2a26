import"./chunk-FSHGJSOP.js";
