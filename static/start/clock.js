// A server without a network may start with an old date, and would give it to tonight's games.
async function warnOfWrongClock() {
  const { root } = document.documentElement.dataset;
  const url = `${root}clock?now=${new Date().toISOString()}`;
  const response = await fetch(url, { cache: "no-store" }).catch(() => null);
  if (response?.status !== 200) return;
  // A wifi login page answers too, but in HTML.
  if (!response.headers.get("Content-Type")?.startsWith("text/plain")) return;
  const notice = document.createElement("p");
  notice.className = "notice refusal";
  notice.setAttribute("role", "alert");
  notice.textContent = await response.text();
  document.querySelector("header")?.after(notice);
}

warnOfWrongClock();
