// Under a path, the app's workers have the scope /terc/, so a browser never asks them about /terc.
// This one has the scope /terc, and only leads inside.
self.addEventListener("fetch", (event) => {
  const { scope } = self.registration;
  if (event.request.url === scope) event.respondWith(Response.redirect(`${scope}/`));
});
