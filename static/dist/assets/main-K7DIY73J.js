import"./chunk-Q7OXSN5G.js";
