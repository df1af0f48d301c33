// The start page that the phone has drawn gives way to the server's, once that answers again.
import { request } from "../js/sync/request.js";

const RETRY_MS = 3000;

async function look() {
  const answer = !document.hidden && (await request(location.href));
  if (answer?.status === 200 && !answer.page.getElementById("out-of-reach")) location.reload();
  else setTimeout(look, RETRY_MS);
}

setTimeout(look, RETRY_MS);
