import"./chunk-Z7JCJRGW.js";
