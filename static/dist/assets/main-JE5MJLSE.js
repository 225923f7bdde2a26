import"./chunk-B3XDCZMA.js";
