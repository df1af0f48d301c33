// The list of deals that the server does not have yet.

/** An entry in one line, as it was typed. */
export function summaryOf(form, fields) {
  if (fields.do === "redeal") return form.dataset.redeal;
  const name = (seat) =>
    form.querySelector(`[data-seat="${seat}"] [data-name]`)?.textContent ?? "?";
  const numbers = [...form.querySelectorAll("[data-seat]")]
    .map(({ dataset: { seat } }) => [name(seat), fields[`points-${seat}`]])
    .filter(([, points]) => points)
    .map((pair) => pair.join("\u00a0"));
  return [`${form.dataset.taker}: ${name(fields.taker)}`, ...numbers].join(" · ");
}

export function drawWaiting(items, onCorrect) {
  const list = document.getElementById("waiting");
  const lines = items.map((item) => {
    const line = document.getElementById("waiting-deal").content.firstElementChild.cloneNode(true);
    line.dataset.key = item.key;
    line.querySelector(item.refused ? "[data-waiting]" : "[data-refused]").remove();
    line.querySelector("[data-summary]").textContent = item.summary;
    line.querySelector("[data-why]").textContent = item.why ?? "";
    line.querySelector("button").addEventListener("click", () => onCorrect(item.key));
    return line;
  });
  const unchanged = lines.every((line, index) => line.isEqualNode(list.children[index]));
  if (unchanged && lines.length === list.children.length) return;
  list.replaceChildren(...lines);
  list.scrollTop = items[0]?.refused ? 0 : list.scrollHeight;
}

export function drawSpare(summary) {
  const spare = document.getElementById("spare");
  spare.hidden = !summary;
  spare.querySelector("[data-summary]").textContent = summary ?? "";
}
