import"./chunk-BJZX7QDI.js";
