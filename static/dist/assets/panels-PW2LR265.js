import{c as o,d as r,e as m}from"./chunk-2LBWN245.js";import"./chunk-QGYTBDZ7.js";import"./chunk-N4GOKJLD.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
