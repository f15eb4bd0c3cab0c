// Talks to dashpot, one request after another, and shows the card that comes back.
const byId = (id) => document.getElementById(id);
const main = byId("card");
const AUTOSAVE = 700; // milliseconds after the last letter of a comment
const POLL = 3000;
const CHANGED = "This card has changed since it was shown, by another marker, a regrade or new work. Press Esc to see it as it stands.";
const GONE = "dashpot review is no longer running. All that this page showed as saved is kept. Start it again, and open the new address.";

const wanted = new URLSearchParams(location.hash.slice(1));
const at = { section: wanted.get("in") ?? "", id: wanted.get("at") ?? "", by_student: wanted.has("by-student"), stamp: "" };
let turn = Promise.resolve();
let isFinished = false;

async function post(action, fields = {}, keepalive = false) {
  const body = JSON.stringify({ ...at, do: action, fields });
  const path = action === "finish" ? "/finish" : "/card";
  const response = await fetch(path + location.search, { method: "POST", body, keepalive })
    .catch(() => Promise.reject(new Error((byId("status").textContent = GONE))));
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function inTurn(work) {
  turn = turn.then(work).catch((error) => refuse(`Not saved: ${error.message}`));
  return turn;
}

function refuse(words) {
  (main.querySelector("dialog[open] [role=alert]") ?? byId("refusal")).textContent = words;
  return false;
}

const fieldsOf = (form) => Object.fromEntries(new FormData(form));
const unsaved = () => [...main.querySelectorAll("[data-saves] [name]")].filter((field) => field.value !== field.defaultValue);

function showStatus({ sections, status }) {
  const nav = byId("sections");
  if (sections && nav.shown !== sections && !nav.contains(document.activeElement)) nav.innerHTML = nav.shown = sections;
  if (byId("status").textContent !== status) byId("status").textContent = status;
}

// Maths that is too wide is set smaller, since the fault may lie in its last term.
function fit(boxes) {
  const shares = boxes.map((box) => box.clientWidth / box.scrollWidth);
  boxes.forEach((box, n) => shares[n] < 1 && (box.style.fontSize = `${Math.max(0.97 * shares[n], 0.55)}rem`));
}

// What is typed but not saved outlives the card's being drawn again.
async function show(answer, sent) {
  const isSame = answer.section === at.section && answer.id === at.id;
  const typed = isSame ? unsaved().filter((field) => answer.refusal || field.form !== sent) : [];
  const scrolled = isSame ? [".work", ".wide", "#rubric"].map((name) => [name, main.querySelector(name)?.scrollTop]) : [];
  Object.assign(at, { section: answer.section, id: answer.id, stamp: answer.stamp });
  const address = new URLSearchParams({ in: at.section, at: at.id });
  history.replaceState(null, "", `#${address}${at.by_student ? "&by-student" : ""}`);
  main.innerHTML = answer.card;
  main.focus({ preventScroll: true });
  showStatus(answer);
  byId("refusal").textContent = answer.refusal ?? "";
  for (const [name, top] of scrolled) if (top) main.querySelector(name).scrollTop = top;
  for (const old of typed) {
    const field = byId(old.id);
    const isTheirs = field?.id === "comment" && field.defaultValue !== old.defaultValue;
    if (field) field.value = isTheirs ? `${field.defaultValue} ${old.value.replace(old.defaultValue.trim(), "").trimStart()}`.trimStart() : old.value;
  }
  (answer.refusal && sent ? byId(sent.elements[0].id) : main.querySelector("[data-focus]"))?.focus();
  fit([...main.querySelectorAll(".leads, .key .display")]);
  main.querySelector("#rubric [aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  // No key counts until the work can be seen.
  const pictures = [...main.querySelectorAll("img.scan[src]")];
  await Promise.all(pictures.map((each) => each.decode())).catch(() => refuse("A picture of this work is missing. Give its scan to dashpot grade again."));
  if (!isSame) post("next").catch(() => {}); // so that its rubric is worked out in time
  return !byId("refusal").textContent;
}

async function send(action, fields, form) {
  const before = at.stamp;
  const answer = await post(action, fields);
  const staysOpen = answer.refusal && answer.stamp === before && form?.closest("dialog");
  return staysOpen ? refuse(answer.refusal) : show(answer, form);
}

// Whatever is typed is saved before anything else is done. The result is false if all stops here.
function act(action, fields = {}, form = null) {
  return inTurn(async () => {
    if (form?.matches("[data-saves]")) form = byId(form.elements[0].id).form;
    for (const id of unsaved().filter((field) => field.form !== form).map((field) => field.id)) {
      const other = byId(id).form;
      if ((id === "comment" || byId(id).value.trim()) && !(await send(other.dataset.do, fieldsOf(other), other))) return false;
    }
    if (form?.matches("[data-saves]")) form = Object.assign(byId(form.elements[0].id), { value: fields[form.elements[0].name] }).form;
    if (fields.alone !== undefined) at.by_student = true;
    if (action === "view") at.by_student = !at.by_student;
    return action === "finish" ? finish() : send(action === "view" ? "show" : action, fields, form);
  });
}

// A comment is saved as it is typed, without drawing the card again.
function saveComment() {
  inTurn(async () => {
    const field = byId("comment");
    const comment = field?.value;
    if (!unsaved().includes(field)) return;
    const answer = await post("comment", { comment }, true);
    if (answer.refusal) return show(answer, field.form);
    at.stamp = answer.stamp;
    const { value, selectionStart, selectionEnd } = field;
    Object.assign(field, { defaultValue: comment, value, selectionStart, selectionEnd });
    showStatus(answer);
  });
}

async function finish() {
  byId("status").textContent = "Writing the gradebook and feedback…";
  const { status } = await post("finish");
  isFinished = true;
  for (const control of byId("top").querySelectorAll("button")) control.disabled = true;
  byId("status").textContent = "";
  main.replaceChildren(Object.assign(document.createElement("p"), { className: "verdict wide", textContent: `Finished. ${status}` }));
  return false;
}

// The card itself is never changed under a marker's hands: a decision on an old one is refused.
async function poll() {
  if (isFinished) return;
  const { stamp } = at;
  const answer = await post("status").catch((error) => ({ status: error.message, stamp }));
  await turn;
  if (!isFinished && stamp === at.stamp) {
    showStatus(answer);
    if (answer.stamp !== stamp) byId("refusal").textContent ||= CHANGED;
  }
  setTimeout(poll, POLL);
}

let autosave;
main.addEventListener("input", ({ target }) => {
  clearTimeout(autosave);
  if (target.id === "comment") autosave = setTimeout(saveComment, AUTOSAVE);
});
addEventListener("beforeunload", (event) => {
  if (!unsaved().length) return;
  saveComment();
  event.preventDefault();
});
setTimeout(poll, POLL);
