// The rules, a dispute and blank sheets belong to no game, but lead back to the one last seen.
import { tab } from "./shelf.js";

export function keepWayBack() {
  const { root } = document.documentElement.dataset;
  if (location.pathname === root) tab.remove("way-back");
  if (location.pathname.startsWith(`${root}t/`)) {
    if (document.body.dataset.stamp) tab.put("way-back", location.pathname);
    return;
  }
  document
    .querySelector(`.back[href="${root}"]`)
    ?.setAttribute("href", tab.get("way-back") ?? root);
}
