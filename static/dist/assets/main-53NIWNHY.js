import"./chunk-JWVKPP46.js";
