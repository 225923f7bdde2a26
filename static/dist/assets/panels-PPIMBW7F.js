import{c as o,d as r,e as m}from"./chunk-BFT5DK6Z.js";import"./chunk-YJWMNSH3.js";import"./chunk-GL2VVCQC.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
