import{c as o,d as r,e as m}from"./chunk-JMWM3ZZK.js";import"./chunk-4AVRVMVM.js";import"./chunk-5CGYAY4G.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
