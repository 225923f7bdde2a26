import{c as o,d as r,e as m}from"./chunk-PN3PM36L.js";import"./chunk-7BNF6GCU.js";import"./chunk-M6TKX5SJ.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
