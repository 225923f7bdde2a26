import{c as o,d as r,e as m}from"./chunk-NCMM7FO4.js";import"./chunk-EHHR6WV2.js";import"./chunk-DURJUJHS.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
