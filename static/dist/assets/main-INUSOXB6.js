import"./chunk-5CGYAY4G.js";
