import"./chunk-WPHI7VPZ.js";
