import"./chunk-GU26RT2Z.js";
