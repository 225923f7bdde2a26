import"./chunk-3JBR7R4F.js";
