import{c as o,d as r,e as m}from"./chunk-U4IXRRDU.js";import"./chunk-AO7O4SKA.js";import"./chunk-CFS3MKFO.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
