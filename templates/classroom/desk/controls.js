// Keys and clicks. A key does what the control with its `data-key` does.
const PAUSE = 600; // milliseconds
let isBusy = false;
let ignoreUntil = 0; // once keys are ignored, so are the rest of that burst, which may be a sentence
let typedAhead = []; // the keys that were pressed while an answer was awaited

async function run(action, fields, form, refocus) {
  if (isBusy || isFinished) return;
  main.ariaBusy = isBusy = true;
  const card = `${at.section}/${at.id}`;
  const isDone = await act(action, fields, form);
  isBusy = false;
  if (isDone && refocus) byId(refocus)?.focus();
  // A key that was pressed before this card was shown must not decide it.
  const isEarly = card !== `${at.section}/${at.id}` && typedAhead.some(({ key }) => !/^(Arrow|Shift)/.test(key));
  if (isEarly && isDone) refuse("Some keys were pressed before this card was shown, and were ignored. Look, and press them again.");
  // The Enter that follows a mark by habit would hide a refusal that came before it.
  const isRefusedMark = !isDone && document.activeElement === main;
  if (isRefusedMark || (typedAhead.length && (isEarly || !isDone))) [typedAhead, ignoreUntil] = [[], performance.now() + PAUSE];
  while (typedAhead.length && !isBusy) replay(typedAhead.shift());
  main.ariaBusy = isBusy;
}

function activate(control, refocus) {
  const { do: action, opens, closes, turns, ...fields } = control.dataset;
  if (action) run(action, fields, null, refocus);
  else if (turns !== undefined) turn90(control.nextElementSibling);
  else if (opens) open(byId(opens));
  else if (closes !== undefined || control.form?.method === "dialog") control.closest("dialog").close();
  else if (control.select) {
    control.focus();
    if (control.id === "comment") control.selectionStart = control.value.length;
    else control.select();
  }
}

function turn90(picture) {
  picture.style.rotate = `${(parseInt(picture.style.rotate || "0") + 90) % 360}deg`;
  picture.classList.toggle("sideways");
}

function open(dialog) {
  for (const page of dialog.querySelectorAll("[data-src]")) page.src = page.dataset.src;
  dialog.addEventListener("close", () => main.focus(), { once: true });
  dialog.showModal();
  dialog.querySelector("[data-first]")?.scrollIntoView();
}

const plain = (text) => text.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase();
const matches = (field) => [...main.querySelectorAll(field.dataset.filters)].filter((each) => !each.hidden);

function filter(field) {
  const words = plain(field.value).split(/[\s,]+/);
  for (const each of main.querySelectorAll(field.dataset.filters)) each.hidden = !words.every((word) => plain(each.textContent).includes(word));
  if (field.id !== "student") return;
  const found = matches(field);
  const typed = plain(field.value.trim());
  const exact = found.filter((each) => [each.value, each.dataset.name].map(plain).includes(typed));
  const chosen = exact.length ? exact : found;
  byId("roster").value = typed && chosen.length === 1 ? chosen[0].value : "";
}

function submit(form, button) {
  if (form.dataset.do === "owner" && !byId("roster").value) {
    if (byId("student").value.trim()) return refuse("No one student is chosen. Type more, or choose with ↓ and ↑.");
    return run("next");
  }
  run(button?.value || form.dataset.do, fieldsOf(form), form);
}

// The result is whether the key was dealt with.
function pressInField(field, { key, shiftKey }) {
  if (key === "Escape" && !field.closest("dialog")) {
    if (field.form?.matches("[data-saves]") && field.id !== "comment") field.form.reset();
    main.focus();
  } else if (field.id === "student" && (key === "ArrowDown" || key === "ArrowUp")) {
    const found = matches(field);
    const next = found[found.findIndex((each) => each.selected) + (key === "ArrowDown" ? 1 : -1)];
    if (next) next.selected = true;
  } else if (field.id === "student" && !field.value && key.startsWith("Arrow")) {
    main.focus();
    return press({ key, shiftKey });
  } else if (key !== "Enter" || shiftKey) return false;
  else if (field.id === "find") {
    const found = matches(field);
    main.focus();
    if (found.length === 1 && field.value) activate(found[0]);
    else if (field.value) refuse(`${found.length} items match. Press the key of one, or / to type more.`);
  } else if (field.form) field.form.requestSubmit();
  else return false;
  return true;
}

function press(event) {
  const focused = document.activeElement;
  if (focused.matches("input, textarea, select")) return pressInField(focused, event);
  let { key } = event;
  if ((key === "Enter" || key === " ") && focused.matches("button")) return false;
  if (/^[a-z]$/i.test(key)) key = event.shiftKey ? key.toUpperCase() : key.toLowerCase(); // whatever Caps Lock says
  const dialog = document.querySelector("dialog[open]");
  if (key === "Escape" && !dialog) run("show");
  let control = [...(dialog ?? document).querySelectorAll("[data-key]:enabled")]
    .find((each) => each.dataset.key === key && each.closest("dialog") === dialog);
  if (event.shiftKey && /^Arrow(Left|Right)$/.test(key) && !dialog) {
    const current = document.querySelector("#sections [aria-current]");
    control = key === "ArrowLeft" ? current.previousElementSibling : current.nextElementSibling;
  }
  if (control && !event.repeat) activate(control);
  return Boolean(control);
}

function replay(event) {
  const field = document.activeElement;
  if (press(event)) return;
  if (event.key === "Escape") field.closest("dialog")?.close();
  if (!field.setRangeText) return;
  const { selectionStart: start, selectionEnd: end } = field;
  if (event.key === "Tab") return field.form?.elements[[...field.form.elements].indexOf(field) + 1]?.focus();
  if (event.key === "Backspace") field.setRangeText("", start === end ? Math.max(0, start - 1) : start, end, "end");
  else if (event.key.length === 1) field.setRangeText(event.key, start, end, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("keydown", (event) => {
  const isAltGr = event.getModifierState("AltGraph");
  if (isFinished || event.isComposing || (!isAltGr && (event.ctrlKey || event.metaKey || event.altKey)) || /^F\d/.test(event.key)) return;
  if (performance.now() < ignoreUntil) {
    ignoreUntil = performance.now() + PAUSE;
    return event.preventDefault();
  }
  if (isBusy && !event.repeat) typedAhead.push(event);
  if (isBusy || press(event)) event.preventDefault();
});
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  // The second click of a double click would undo the first, or land on the next card.
  if (event.detail > 1) event.preventDefault();
  else if (button?.type === "button") activate(button, event.detail === 0 && button.id);
});
main.addEventListener("submit", (event) => {
  if (event.target.method === "dialog") return;
  event.preventDefault();
  submit(event.target, event.submitter);
});
main.addEventListener("input", ({ target }) => target.dataset.filters && filter(target));
main.addEventListener("change", ({ target }) => target.id === "cards" && run("section", { to: target.value }));
run("show");
