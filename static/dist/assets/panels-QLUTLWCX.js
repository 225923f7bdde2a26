import{c as o,d as r,e as m}from"./chunk-KPIII34C.js";import"./chunk-YQRHHNOD.js";import"./chunk-BJZX7QDI.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
