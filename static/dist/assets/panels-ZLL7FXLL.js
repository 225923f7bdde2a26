import{c as o,d as r,e as m}from"./chunk-PQKAPNED.js";import"./chunk-4TLTG4VZ.js";import"./chunk-U5KSEBPO.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
