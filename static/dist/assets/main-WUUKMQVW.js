import"./chunk-3QC25XJV.js";
