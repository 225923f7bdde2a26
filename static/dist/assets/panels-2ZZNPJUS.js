import{c as o,d as r,e as m}from"./chunk-CYMMW7SO.js";import"./chunk-A2464UTJ.js";import"./chunk-EUR2NVDH.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
