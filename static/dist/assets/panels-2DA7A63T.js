import{c as o,d as r,e as m}from"./chunk-355QVNXR.js";import"./chunk-H4U52NT2.js";import"./chunk-HHLQBAHC.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
