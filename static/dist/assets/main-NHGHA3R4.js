import"./chunk-45UBI5DR.js";
