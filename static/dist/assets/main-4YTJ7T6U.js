import"./chunk-O3SIDLZA.js";
