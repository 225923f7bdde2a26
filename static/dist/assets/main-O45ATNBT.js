import"./chunk-4WIQLU4M.js";
