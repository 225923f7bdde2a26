import{c as o,d as r,e as m}from"./chunk-3GB4HMPU.js";import"./chunk-SICYWI6Y.js";import"./chunk-HCBNH4FJ.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
