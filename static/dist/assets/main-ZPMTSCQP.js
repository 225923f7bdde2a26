import"./chunk-DBINC6G7.js";
