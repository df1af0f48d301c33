// Requests HTML from the server.
const TIMEOUT_MS = 6000;

/** The answer with its HTML parsed, or null when the server is out of reach. */
export async function request(url, { fields, headers } = {}) {
  const { release } = document.documentElement.dataset;
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(url, {
      method: fields ? "POST" : "GET",
      body: fields && new URLSearchParams(fields),
      headers: { "X-Requested-With": "fetch", Release: release, ...headers },
      cache: "no-store",
      signal: controller.signal,
    });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const freshToken = response.headers.get("Fresh-Token");
    if (freshToken && !headers?.["X-Second-Try"]) {
      const again = { ...fields, csrf_token: freshToken };
      return await request(url, { fields: again, headers: { "X-Second-Try": "1" } });
    }
    const answer = {
      status: response.status,
      page,
      saved: (response.headers.get("Saved-As") ?? "").split(" ").filter(Boolean),
      chooseAt: response.headers.get("Choose-At"),
      form: page.querySelector("form.entry"),
      reason: page.querySelector("[data-reason]")?.textContent.trim(),
    };
    // A proxy's error or a hotel's login page counts as no connection.
    const isOurPage = answer.form || page.documentElement.dataset.root;
    if (!(isOurPage || answer.saved.length || answer.status === 304)) return null;
    document.dispatchEvent(new Event("server:answered"));
    return answer;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
