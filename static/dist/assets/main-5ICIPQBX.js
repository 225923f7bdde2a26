import"./chunk-OFMXWLPV.js";
