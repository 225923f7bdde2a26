import{c as o,d as r,e as m}from"./chunk-MIGWJTD3.js";import"./chunk-AXDBVUCS.js";import"./chunk-CUNCAWMA.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
