import"./chunk-F3AKESS7.js";
