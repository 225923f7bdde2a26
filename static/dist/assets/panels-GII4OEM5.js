import{c as o,d as r,e as m}from"./chunk-JJJF732G.js";import"./chunk-RZZKXJSV.js";import"./chunk-QMDBMNUI.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
