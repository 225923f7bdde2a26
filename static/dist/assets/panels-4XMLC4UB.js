import{c as o,d as r,e as m}from"./chunk-H66K2XB5.js";import"./chunk-7BRWIIEU.js";import"./chunk-JLUVTDVT.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
