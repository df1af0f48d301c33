// Shows the totals as the ticks change. The server works them out, as it knows the rules.
import { morphRegions } from "../js/page/update.js";
import { request } from "../js/sync/request.js";

const form = document.querySelector(".ticked").closest("form");
let latest = 0;

form.addEventListener("change", async () => {
  const turn = ++latest;
  const outcome = document.getElementById("outcome");
  outcome.setAttribute("aria-busy", "true");
  const fields = [...new FormData(form), ["answer", "preview"]];
  const answer = await request(location.href, { fields });
  // An answer that was overtaken would show the totals of earlier ticks.
  if (turn !== latest) return;
  if (answer) morphRegions(form, answer.page, "[data-preview]");
  document.getElementById("recount").classList.toggle("needed", !answer);
});
