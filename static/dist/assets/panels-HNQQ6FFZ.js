import{c as o,d as r,e as m}from"./chunk-X5B3JIIP.js";import"./chunk-3CBZVABW.js";import"./chunk-OWKDDC2V.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
