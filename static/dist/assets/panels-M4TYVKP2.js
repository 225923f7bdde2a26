import{c as o,d as r,e as m}from"./chunk-QVEQJ7ZH.js";import"./chunk-EG7V54ZY.js";import"./chunk-55WTOPWJ.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
