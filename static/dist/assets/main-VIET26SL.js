import"./chunk-EUR2NVDH.js";
