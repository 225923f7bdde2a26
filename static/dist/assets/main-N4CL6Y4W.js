import"./chunk-V5YDUUGZ.js";
