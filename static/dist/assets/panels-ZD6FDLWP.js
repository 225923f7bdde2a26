import{c as o,d as r,e as m}from"./chunk-MVCNP2IJ.js";import"./chunk-QVNR27R5.js";import"./chunk-R6WTRZVO.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
