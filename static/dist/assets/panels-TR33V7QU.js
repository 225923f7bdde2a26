import{c as o,d as r,e as m}from"./chunk-TV5ISUTN.js";import"./chunk-QIODCIV2.js";import"./chunk-LC4ONT6V.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
