import"./chunk-KT3B443K.js";
