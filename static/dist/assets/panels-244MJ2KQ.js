import{c as o,d as r,e as m}from"./chunk-COKIF7VW.js";import"./chunk-3742ZDLF.js";import"./chunk-6DKWWYXZ.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
