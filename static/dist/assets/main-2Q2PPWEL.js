import"./chunk-A7TFDX6M.js";
