import{c as o,d as r,e as m}from"./chunk-5VHNO5XT.js";import"./chunk-P37BN2TQ.js";import"./chunk-WX5P6TZP.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
