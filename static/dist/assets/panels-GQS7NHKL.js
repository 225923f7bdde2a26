import{c as o,d as r,e as m}from"./chunk-4WT5BPY4.js";import"./chunk-H2CH2IBV.js";import"./chunk-WRRYHUQI.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
