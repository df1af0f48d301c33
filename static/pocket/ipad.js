// Some versions of iOS 18 crash on wasm-gc (WebKit bug 293113), so Pyodide avoids it on iPhones
// and iPads. It tells an iPad from a Mac by maxTouchPoints, which a worker lacks. Here every
// Safari that calls itself a Mac is given some, since a real Mac also runs without wasm-gc.
const { platform, userAgent } = navigator;
if (platform === "MacIntel" && /AppleWebKit/.test(userAgent) && !/Chrome\//.test(userAgent)) {
  Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
}
