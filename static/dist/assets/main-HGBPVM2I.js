import"./chunk-5OJST5EI.js";
