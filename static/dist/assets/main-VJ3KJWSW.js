import"./chunk-OIIZVMRO.js";
