import{c as o,d as r,e as m}from"./chunk-3LDN5DGJ.js";import"./chunk-37FLSKRL.js";import"./chunk-TUKDPIIV.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
