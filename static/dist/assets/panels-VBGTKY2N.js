import{c as o,d as r,e as m}from"./chunk-UJD2Y6TJ.js";import"./chunk-5UDLL6YY.js";import"./chunk-FVPW5GWJ.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
