// Asking the server for HTML.
const PATIENCE_MS = 6000;

/** The answer with its HTML parsed, or null when the server is out of reach. */
export async function ask(url, { fields, headers } = {}) {
  const shape = document.getElementById("blank-entry")?.dataset.shape ?? "";
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, {
      method: fields ? "POST" : "GET",
      body: fields && new URLSearchParams(fields),
      headers: { "X-Requested-With": "fetch", "Blank-Entry": shape, ...headers },
      cache: "no-store",
      signal: giveUp.signal,
    });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const freshToken = response.headers.get("Fresh-Token");
    if (freshToken && !headers?.["X-Second-Try"]) {
      const again = { ...fields, csrf_token: freshToken };
      return await ask(url, { fields: again, headers: { "X-Second-Try": "1" } });
    }
    const answer = {
      status: response.status,
      page,
      saved: (response.headers.get("Saved-As") ?? "").split(" ").filter(Boolean),
      chooseAt: response.headers.get("Choose-At"),
      form: page.querySelector("form.entry"),
      reason: page.querySelector("[data-reason]")?.textContent.trim(),
    };
    // A proxy's error or a hotel's login page is no answer from us.
    const ours = answer.form || page.documentElement.dataset.root || answer.status === 304;
    return ours ? answer : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
