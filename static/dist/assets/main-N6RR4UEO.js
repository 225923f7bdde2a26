import"./chunk-FVPW5GWJ.js";
