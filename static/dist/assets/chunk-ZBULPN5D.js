function o(e="nearest"){document.querySelector(".stage")?.scrollIntoView({block:e})}export{o as a};
