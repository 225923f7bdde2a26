import{c as o,d as r,e as m}from"./chunk-2NURFQMG.js";import"./chunk-UBLEXOAQ.js";import"./chunk-OFMXWLPV.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
