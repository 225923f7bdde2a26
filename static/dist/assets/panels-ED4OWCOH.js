import{c as o,d as r,e as m}from"./chunk-CEK5J7NH.js";import"./chunk-HKYLC24R.js";import"./chunk-6LOVWIMI.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
