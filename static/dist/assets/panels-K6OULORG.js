import{c as o,d as r,e as m}from"./chunk-BEU4RHWE.js";import"./chunk-D57ITRUN.js";import"./chunk-TAQ44P2D.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
