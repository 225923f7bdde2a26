import"./chunk-XLDYA7KU.js";
