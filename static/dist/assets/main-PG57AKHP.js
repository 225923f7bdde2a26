import"./chunk-N4GOKJLD.js";
