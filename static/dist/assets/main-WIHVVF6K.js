import"./chunk-DURJUJHS.js";
