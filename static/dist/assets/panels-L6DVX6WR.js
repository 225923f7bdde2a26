import{c as o,d as r,e as m}from"./chunk-VSF4HMKX.js";import"./chunk-EEOBSNQT.js";import"./chunk-GU26RT2Z.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
