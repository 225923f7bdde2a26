import{c as o,d as r,e as m}from"./chunk-TOXQ725Q.js";import"./chunk-ZIZB6BKB.js";import"./chunk-ZETPN7VM.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
