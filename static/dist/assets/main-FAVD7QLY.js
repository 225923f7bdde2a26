import"./chunk-6LOVWIMI.js";
