import"./chunk-5E4YFJZ4.js";
