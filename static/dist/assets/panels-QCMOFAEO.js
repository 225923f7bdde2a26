import{c as o,d as r,e as m}from"./chunk-ZBFE4LTL.js";import"./chunk-MRNCI2M3.js";import"./chunk-DPSO5FWU.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
