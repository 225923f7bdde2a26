import"./chunk-6DKWWYXZ.js";
