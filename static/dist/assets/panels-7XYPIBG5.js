import{c as o,d as r,e as m}from"./chunk-JI2P35Y5.js";import"./chunk-6NDZ5BRO.js";import"./chunk-PTQBUT37.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
