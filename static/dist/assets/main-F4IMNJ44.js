import"./chunk-U5KSEBPO.js";
