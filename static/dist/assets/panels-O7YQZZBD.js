import{c as o,d as r,e as m}from"./chunk-33EPGNOZ.js";import"./chunk-D32RPCY4.js";import"./chunk-WCTACEFM.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
