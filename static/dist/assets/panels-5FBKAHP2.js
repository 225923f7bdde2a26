import{c as o,d as r,e as m}from"./chunk-6BGMNQDJ.js";import"./chunk-ZSORP3XZ.js";import"./chunk-F3AKESS7.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
