import{c as o,d as r,e as m}from"./chunk-NL5KFOWT.js";import"./chunk-DKE2V2PV.js";import"./chunk-OIUUNWSV.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
