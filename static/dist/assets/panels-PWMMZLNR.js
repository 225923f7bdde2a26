import{c as o,d as r,e as m}from"./chunk-MVC2EU7Z.js";import"./chunk-FCD627WC.js";import"./chunk-5E4YFJZ4.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
