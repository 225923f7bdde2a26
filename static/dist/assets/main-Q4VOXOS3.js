import"./chunk-JLUVTDVT.js";
