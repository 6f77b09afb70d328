// What every page does: it follows the knowledge base's files, and fills in what the server was still working on.

const POLL_MILLISECONDS = 1000;

export const main = document.querySelector("main");

/** Ask the server. If it is gone, say so and give null. */
export async function request(path, options) {
  const reply = await fetch(path, options)
    .then(async (response) => ({ ok: response.ok, text: await response.text() }))
    .catch(() => null);
  document.getElementById("offline").hidden = reply !== null;
  return reply;
}

export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

/** Show a newer rendering of this page, keeping the keyboard's place. */
export function show(page) {
  const focused = document.activeElement?.id;
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  const [masthead, newMasthead] = [document, page].map((root) => root.querySelector(".masthead"));
  if (!masthead.isEqualNode(newMasthead)) masthead.replaceWith(newMasthead);
  main.dataset.version = page.querySelector("main").dataset.version;
  main.replaceChildren(...page.querySelector("main").childNodes);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** Call `refresh` whenever the page is out of date. */
export async function follow(refresh) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    if (document.hidden) continue;
    const reply = await request("api/version");
    if (!reply?.ok) continue;
    if (JSON.parse(reply.text).version !== main.dataset.version || main.querySelector("[aria-busy]")) await refresh();
  }
}
