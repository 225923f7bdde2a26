import{H as e}from"./chunk-VI6UL2N2.js";function l({label:n,children:i}){return e("div",{class:"field",children:[e("span",{class:"label","aria-hidden":"true",children:n}),i]})}export{l as a};
