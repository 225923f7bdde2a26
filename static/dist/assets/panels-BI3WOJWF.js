import{c as o,d as r,e as m}from"./chunk-6747VYHJ.js";import"./chunk-QX7JYMZL.js";import"./chunk-NGSMAUHT.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
