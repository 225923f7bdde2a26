import"./chunk-WCTACEFM.js";
