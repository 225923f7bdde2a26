import"./chunk-I3BNEBWQ.js";
