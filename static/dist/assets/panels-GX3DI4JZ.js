import{c as o,d as r,e as m}from"./chunk-UZUEW3CT.js";import"./chunk-4SBWPO5Q.js";import"./chunk-SDTPX5QX.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
