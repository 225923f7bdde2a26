import"./chunk-KZIZEIVV.js";
