import{c as o,d as r,e as m}from"./chunk-57AHFF3O.js";import"./chunk-WKY6ZL7W.js";import"./chunk-45UBI5DR.js";export{m as Answered,r as BlamePanel,o as VerdictCard};
