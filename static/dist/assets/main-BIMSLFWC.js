import"./chunk-ZETPN7VM.js";
