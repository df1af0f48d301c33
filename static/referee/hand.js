// Answers each tap on a card at once. Without it, the form's buttons do the same.
import { morphRegions } from "../js/page/update.js";
import { request } from "../js/sync/request.js";

const form = document.getElementById("hand");
let latest;

form.addEventListener("change", async () => {
  const address = `?${new URLSearchParams(new FormData(form))}`;
  latest = address;
  history.replaceState(null, "", address);
  const page = (await request(address))?.page;
  if (address !== latest) return;
  const answered = Boolean(page?.getElementById("hand"));
  document.getElementById("unanswered").hidden = answered;
  for (const answer of form.querySelectorAll("[data-answer]")) answer.hidden = !answered;
  if (!answered) return;
  morphRegions(form, page, "[data-answer]");
  // The footer's links lead back to this hand.
  for (const link of document.querySelectorAll("footer a")) {
    const url = new URL(link.href);
    url.searchParams.set("back", location.pathname + location.search);
    link.href = url;
  }
});
