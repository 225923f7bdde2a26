import"./chunk-Y7QT3EWB.js";
