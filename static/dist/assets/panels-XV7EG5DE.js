import{c as o,d as r,e as m}from"./chunk-24T6RCPT.js";import"./chunk-NO73LPUR.js";import"./chunk-N4V2TSBX.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
