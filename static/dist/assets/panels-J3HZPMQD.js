import{c as o,d as r,e as m}from"./chunk-53XFBEDL.js";import"./chunk-AAEFRZJZ.js";import"./chunk-FSHGJSOP.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
