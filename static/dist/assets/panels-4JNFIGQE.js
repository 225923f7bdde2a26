import{c as o,d as r,e as m}from"./chunk-USKYQJTP.js";import"./chunk-5APD5R4X.js";import"./chunk-OIIZVMRO.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
