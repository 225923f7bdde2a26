import{c as o,d as r,e as m}from"./chunk-VDDY2MXN.js";import"./chunk-4HU5TGTI.js";import"./chunk-TMEZ7KA3.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
