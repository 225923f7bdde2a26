import"./chunk-SDTPX5QX.js";
