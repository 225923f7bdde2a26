import{c as o,d as r,e as m}from"./chunk-MGPEYVVH.js";import"./chunk-ECHJG77C.js";import"./chunk-UP5EJ2TT.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
