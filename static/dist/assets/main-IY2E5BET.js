import"./chunk-QO3YIPDH.js";
