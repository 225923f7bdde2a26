import"./chunk-I3M2UNXU.js";
