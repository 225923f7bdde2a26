import{c as o,d as r,e as m}from"./chunk-OTLWNWLM.js";import"./chunk-SQ7GWYKK.js";import"./chunk-SOTZDE4C.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
