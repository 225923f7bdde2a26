import{c as o,d as r,e as m}from"./chunk-WMMKDJPY.js";import"./chunk-3UERRK35.js";import"./chunk-ELOOOQYD.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
