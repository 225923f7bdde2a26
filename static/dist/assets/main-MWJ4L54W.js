import"./chunk-DXMKLIFL.js";
