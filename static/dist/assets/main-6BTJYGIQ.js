import"./chunk-WX5P6TZP.js";
