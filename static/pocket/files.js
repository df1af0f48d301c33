// A release's files: fetched whole and checked, or not installed at all.
const TYPES = {
  css: "text/css",
  js: "text/javascript",
  png: "image/png",
  svg: "image/svg+xml",
  webmanifest: "application/manifest+json",
};

// The installer is a page, and this file lies at static/VERSION/pocket/ below the root.
export const root = self.registration?.scope ?? new URL("../../../", import.meta.url).href;

// Several apps may share a host, each under its own path.
const PREFIX = `pocket ${root} `;

export const cacheOf = (release) => caches.open(PREFIX + release.version);

const hex = (buffer) =>
  [...new Uint8Array(buffer)].map((byte) => byte.toString(16).padStart(2, "0")).join("");

async function download(name, sha256, progress) {
  const response = await fetch(root + name, { cache: "no-store" });
  const reader = response.body.getReader();
  const chunks = [];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    progress(read.value.length);
  }
  let content = new Blob(chunks);
  if (hex(await crypto.subtle.digest("SHA-256", await content.arrayBuffer())) !== sha256) {
    throw new Error(`${name} is not the file of this release`);
  }
  if (name.endsWith(".bin")) {
    content = await new Response(
      content.stream().pipeThrough(new DecompressionStream("gzip")),
    ).blob();
  }
  const type = name.includes("/wasm-") ? "application/wasm" : TYPES[name.split(".").pop()];
  return new Response(content, { headers: type && { "Content-Type": type } });
}

/** `report` is told which share has arrived. A file that an older release has is not fetched. */
export async function install(release, report) {
  const files = Object.entries(release.files);
  const total = files.reduce((sum, [, { size }]) => sum + size, 0);
  const cache = await cacheOf(release);
  let arrived = 0;
  const progress = (bytes) => {
    arrived += bytes;
    report(arrived / total);
  };
  await Promise.all(
    files.map(async ([name, { size, sha256 }]) => {
      const kept = name.endsWith(".bin") && (await caches.match(root + name));
      if (kept) progress(size);
      await cache.put(root + name, kept || (await download(name, sha256, progress)));
    }),
  );
}

/** Another app on this host name may have deleted the caches, while the worker lives on. */
export async function installMissing(release) {
  const cached = new Set((await (await cacheOf(release)).keys()).map(({ url }) => url));
  const missing = Object.entries(release.files).filter(([name]) => !cached.has(root + name));
  await install({ ...release, files: Object.fromEntries(missing) }, () => null);
}

export async function forgetOthers(release) {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  await Promise.all(names.map((name) => name !== PREFIX + release.version && caches.delete(name)));
}
