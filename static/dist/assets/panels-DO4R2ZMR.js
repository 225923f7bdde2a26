import{c as o,d as r,e as m}from"./chunk-KF2OKX3T.js";import"./chunk-PFMBWSXU.js";import"./chunk-B3XDCZMA.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
