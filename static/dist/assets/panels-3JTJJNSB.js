import{c as o,d as r,e as m}from"./chunk-5EXU7RZW.js";import"./chunk-AF37NIXB.js";import"./chunk-2P6NU34Q.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
