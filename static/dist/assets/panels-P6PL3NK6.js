import{c as o,d as r,e as m}from"./chunk-7BMTCADU.js";import"./chunk-QZ4FUSFJ.js";import"./chunk-Y7QT3EWB.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
