import{H as e}from"./chunk-VNKCXNDE.js";function l({label:n,children:i}){return e("div",{class:"field",children:[e("span",{class:"label","aria-hidden":"true",children:n}),i]})}export{l as a};
