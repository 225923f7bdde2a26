import{c as o,d as r,e as m}from"./chunk-CTVGUBPI.js";import"./chunk-WAFVJDYZ.js";import"./chunk-EMQL55BH.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
