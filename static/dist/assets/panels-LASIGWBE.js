import{c as o,d as r,e as m}from"./chunk-OZBGHPJ2.js";import"./chunk-ITOQH7DE.js";import"./chunk-YFON36CG.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
