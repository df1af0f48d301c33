// A sheet that the browser prints by itself.
document.querySelector(".printing button").addEventListener("click", () => window.print());
