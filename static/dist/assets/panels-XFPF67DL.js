import{c as o,d as r,e as m}from"./chunk-3FUPI25Y.js";import"./chunk-BXIATHBB.js";import"./chunk-JLAQSEVE.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
