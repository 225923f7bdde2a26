import"./chunk-QMDBMNUI.js";
