import{c as o,d as r,e as m}from"./chunk-FBOUAHCV.js";import"./chunk-DNKXU76B.js";import"./chunk-26K24GU6.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
