import{c as o,d as r,e as m}from"./chunk-IS3BK7PB.js";import"./chunk-FGPHE7KT.js";import"./chunk-QO3YIPDH.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
