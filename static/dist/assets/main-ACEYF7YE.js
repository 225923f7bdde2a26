import"./chunk-TC6CVXEB.js";
