import"./chunk-OWKDDC2V.js";
