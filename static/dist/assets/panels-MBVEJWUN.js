import{c as o,d as r,e as m}from"./chunk-D4VR65MG.js";import"./chunk-N6Z66G6Z.js";import"./chunk-3QC25XJV.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
