import{c as o,d as r,e as m}from"./chunk-T4VK2G7E.js";import"./chunk-DOKKOJ3W.js";import"./chunk-2WBHXTCL.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
