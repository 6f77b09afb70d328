// The consultation. The answers live in this tab and go with every request; the server draws the page from them.

import { follow, main, parse, request, show } from "./page.js";

const STORE = `roughcut:${main.dataset.file}`;

let answers = new Map(JSON.parse(sessionStorage.getItem(STORE)));
let changing = null; // the earlier question that is being asked again
let newest = 0; // only the reply to the newest request is shown
let moving = false; // an answer is on its way, and nothing else may start

const byId = (id) => document.getElementById(id);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const opened = () => [...main.querySelectorAll("details.explains[open]")];

/** The page for a state with these explanations filled in, or null if there is none to show. */
async function fetchPage(state, explanations) {
  // Written out by hand, since an object would move names such as "2" to the front.
  const pairs = [...state.answers].map((pair) => pair.map((part) => JSON.stringify(part)).join(":"));
  const open = explanations.map((details) => details.firstElementChild.id);
  const rest = JSON.stringify({ changing: state.changing, fresh: state.fresh, open });
  const ticket = ++newest;
  const reply = await request("./", { method: "POST", body: `{"answers":{${pairs}},${rest.slice(1)}` });
  if (reply === null || ticket !== newest) return null;
  if (reply.ok) return parse(reply.text);
  const refusal = byId("refusal") ?? main.insertAdjacentElement("afterbegin", document.createElement("p"));
  Object.assign(refusal, { id: "refusal", className: "notice error", role: "alert" });
  refusal.textContent = JSON.parse(reply.text).error;
  byId("typed")?.setAttribute("aria-invalid", "true");
  byId("typed")?.select();
  return null;
}

/** Go to a new state, if the server accepts it. `fresh` names the answer that was just given. */
async function move(state) {
  if (moving) return;
  moving = true;
  const lasting = opened().filter((details) => !details.name); // a why-not may take seconds, so it closes
  const page = await fetchPage(state, lasting).finally(() => (moving = false));
  if (page === null) return;
  ({ answers, changing } = state);
  sessionStorage.setItem(STORE, JSON.stringify([...answers]));
  show(page);
  (byId("typed") ?? byId("prompt")).focus();
  byId("announcement").textContent = main.querySelector("[data-announces]").dataset.announces;
}

/** Draw the same state again, keeping what is half typed or half ticked. */
async function redraw() {
  if (moving) return;
  const page = await fetchPage({ answers, changing }, opened());
  if (page === null) return;
  const form = byId("question");
  show(page);
  if (form && form.dataset.name === byId("question")?.dataset.name) {
    const ticked = new FormData(form).getAll("ticked");
    for (const box of main.querySelectorAll("[name=ticked]")) box.checked = ticked.includes(box.value);
    if (byId("typed")) byId("typed").value = new FormData(form).get("typed") ?? "";
  }
}

/** Fill in the explanations that were opened, and leave the rest of the page as it is. */
async function explain() {
  const empty = () => opened().filter((details) => !details.lastElementChild.hasChildNodes());
  if (moving || !empty().length) return;
  const page = await fetchPage({ answers, changing }, empty());
  for (const details of page ? empty() : []) {
    details.lastElementChild.replaceWith(page.getElementById(details.firstElementChild.id)?.nextElementSibling ?? "");
  }
}

/** Take up a saved consultation. The server reads the file, and says what is wrong with one that does not fit. */
async function resume(file, question) {
  const reply = await request("resume", { method: "POST", body: file });
  if (reply === null) return;
  const saved = JSON.parse(reply.text);
  if (!reply.ok) byId("unopened").textContent = saved.error;
  else if (!answers.size || confirm(question)) await move({ answers: new Map(saved.answers), changing: null });
}

const actions = {
  change: (name) => move({ answers, changing: name }),
  keep: () => move({ answers, changing: null }),
  withdraw: (name) => move({ answers: new Map([...answers].filter(([other]) => other !== name)), changing: null }),
  restart: (question) => confirm(question) && move({ answers: new Map(), changing: null }),
  save(text) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    element("a", { href, download: "consultation.json" }).click();
    URL.revokeObjectURL(href);
  },
  open(question) {
    const onchange = (event) => resume(event.target.files[0], question);
    element("input", { type: "file", accept: ".json", onchange }).click();
  },
  async print() {
    for (const details of main.querySelectorAll("details.how")) details.open = true;
    await explain();
    window.print();
  },
};

main.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  // The next question appears within a double click, whose second half must not answer it.
  if (button && event.detail > 1) event.preventDefault();
  else if (button?.dataset.action) actions[button.dataset.action](button.value);
});

main.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = new FormData(event.target, event.submitter);
  const answer = form.has("unknown") ? null : (form.get("chosen") ?? form.get("typed") ?? form.getAll("ticked"));
  const fresh = event.target.dataset.name;
  move({ answers: new Map(answers).set(fresh, answer), changing: null, fresh });
});

main.addEventListener("toggle", explain, true);

window.addEventListener("beforeprint", () => {
  for (const details of main.querySelectorAll(".steps details")) details.open = true;
  byId("date").textContent = new Date().toLocaleString(document.documentElement.lang);
});

// The number keys choose among the options, while the keyboard is in the question's card.
main.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.isComposing) return;
  if (key === "Escape" && changing !== null) actions.keep();
  if (!target.closest(".ask")) return;
  const option = [...main.querySelectorAll("[aria-keyshortcuts]")].find((option) => option.ariaKeyShortcuts === key);
  if (!option) return;
  event.preventDefault();
  option.focus();
  option.click();
});

await move({ answers, changing });
follow(redraw);
