import"./chunk-2WBHXTCL.js";
