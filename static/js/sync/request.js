// Requests HTML from the server.
const TIMEOUT_MS = 6000;

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/** The answer with its HTML parsed, or null when the server is out of reach. If all that was sent
 * has been written, `onWritten` gets the HTML first, and the parsing waits for it. */
export async function request(url, { fields, headers, onWritten } = {}) {
  const shape = document.getElementById("blank-entry")?.dataset.shape ?? "";
  const { release } = document.documentElement.dataset;
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(url, {
      method: fields ? "POST" : "GET",
      body: fields && new URLSearchParams(fields),
      headers: { "X-Requested-With": "fetch", "Blank-Entry": shape, Release: release, ...headers },
      cache: "no-store",
      signal: controller.signal,
    });
    const html = await response.text();
    const chooseAt = response.headers.get("Choose-At");
    if (response.status === 201 && !chooseAt) await onWritten?.(html);
    const page = parse(html);
    const freshToken = response.headers.get("Fresh-Token");
    if (freshToken && !headers?.["X-Second-Try"]) {
      const again = { ...fields, csrf_token: freshToken };
      return await request(url, { fields: again, headers: { "X-Second-Try": "1" } });
    }
    const answer = {
      status: response.status,
      page,
      saved: (response.headers.get("Saved-As") ?? "").split(" ").filter(Boolean),
      chooseAt,
      form: page.querySelector("form.entry"),
      reason: page.querySelector("[data-reason]")?.textContent.trim(),
    };
    // A proxy's error or a hotel's login page counts as no connection.
    const fromOurServer = answer.form || page.documentElement.dataset.root || answer.status === 304;
    if (!fromOurServer) return null;
    document.dispatchEvent(new Event("server:answered"));
    return answer;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
