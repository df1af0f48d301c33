// What https allows: opening the last game with no connection.
async function keepForOffline() {
  const url = document.querySelector("#state")?.dataset.url;
  if (url) (await navigator.serviceWorker.ready).active.postMessage(url);
}

export async function install() {
  if (location.protocol !== "https:" || !navigator.serviceWorker) return;
  // The pocket edition's worker does all of this and more, and must not be replaced.
  if ("pocket" in document.documentElement.dataset) return;
  const present = await navigator.serviceWorker.getRegistration();
  const workers = [present?.installing, present?.waiting, present?.active];
  if (workers.some((worker) => worker?.scriptURL.includes("pocket-worker"))) return;
  navigator.serviceWorker.register(document.documentElement.dataset.worker).catch(() => null);
  keepForOffline();
  document.addEventListener("live:shown", keepForOffline);
  navigator.serviceWorker.addEventListener("controllerchange", keepForOffline);
}
