import"./chunk-DPSO5FWU.js";
