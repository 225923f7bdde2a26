import"./chunk-LC4ONT6V.js";
