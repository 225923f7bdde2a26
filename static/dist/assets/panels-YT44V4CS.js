import{c as o,d as r,e as m}from"./chunk-BZ4YLVJY.js";import"./chunk-4IXKYUHA.js";import"./chunk-UCHR5YXA.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
