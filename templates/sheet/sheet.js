// The whole sheet: its draft, its progress, and handing in.

const sheet = JSON.parse(byId("sheet").textContent);
const idField = byId("student"); // only a lettered version has one
const ID_PAUSE = 400; // milliseconds after which a half-typed id is looked up

// `owner` names the draft on show. `isOwnWork` says that it was begun in this tab, and `isGuess`
// that the id is still being typed.
let sitting = { owner: ownerOf(sheet.student) || newOwner(), id: "", isOwnWork: true, isGuess: false, ...(idField && lastSitting(sheet)) };
let idTimer;
const [undos, redos] = [[], []];
const onShow = new Map(); // by key: `stored` and `answer`

const answers = () => sheet.parts.map(({ key }) => onShow.get(key).answer);
const student = () => sheet.student || idField.value.trim();
const draft = () => draftOf(sheet, sitting.owner);
const savedText = () => sheetText(sheet, student(), answers());
const tell = (message) => byId("outcome").replaceChildren(message);
const isNameless = () => sitting.owner.startsWith(NAMELESS);

// Only parts that differ from the draft are made anew, so that the others keep the cursor.
function show() {
  const parts = draft();
  for (const part of sheet.parts) {
    const [stored, shown] = [parts[part.key], onShow.get(part.key)?.stored];
    if (shown?.text === stored.text && !shown.asText === !stored.asText) continue;
    const changed = () => {
      storeParts(sheet, sitting.owner, { [part.key]: stored });
      settleId();
      tell("");
      showProgress();
    };
    onShow.set(part.key, { stored, answer: showPart(part, stored, changed) });
  }
  showProgress();
}

function partList(title, listed, kind) {
  if (!listed.length) return [];
  const links = listed.map(({ label, visit }) => button(label, visit, { "aria-label": `Go to part ${label}` }));
  return [element("div", { class: `callout ${kind}` }, element("div", { class: "buttons" }, element("strong", {}, title), ...links))];
}

const faulty = () => answers().filter(({ fault }) => fault && !fault.unfinished);
const halfDone = () => answers().filter(({ fault }) => fault?.unfinished);

function showProgress() {
  const blank = answers().filter(({ typed, fault }) => !typed && !fault);
  const done = answers().filter(({ typed, fault }) => typed && !fault?.unfinished);
  const counts = [[faulty(), "unreadable"], [halfDone(), "unfinished"]].flatMap(([{ length }, word]) => (length ? `${length} ${word}` : []));
  byId("progress").textContent = [`${done.length} of ${sheet.parts.length} answered`, ...counts].join(", ");
  const lists = [...partList("Cannot be read:", faulty(), "wrong"), ...partList("Not finished:", halfDone(), "hint"), ...partList("Not answered:", blank, "hint")];
  const complete = element("div", { class: "callout right" }, "Every part is answered, and none was found unreadable.");
  byId("summary").replaceChildren(...(lists.length ? lists : [complete]));
  byId("text").value = savedText();
}

// Replaces the answers, and notes what they were. What was typed since comes back with a redo.
function replaceAnswers(parts, deed, where = byId("undoing"), steps = undos) {
  const before = draft();
  storeParts(sheet, sitting.owner, parts);
  const after = draft();
  if (sheet.parts.some(({ key }) => before[key].text !== after[key].text)) steps.push({ parts: before, deed, owner: sitting.owner, id: sitting.id });
  // A text that has been mended since it was shown may fit its editor now.
  for (const { key, label } of sheet.parts) if (byId(`part-${label}`).querySelector("textarea")) onShow.delete(key);
  show();
  offerUndo(where);
}

// A step is offered only to its owner, and to the nameless `heir` who is left when it clears the id.
function offerUndo(where = byId("undoing")) {
  const buttons = [["Undo", undos, redos], ["Redo", redos, undos]].flatMap(([word, steps, others]) => {
    const step = steps.findLast(({ owner, heir }) => [owner, heir].includes(sitting.owner));
    return step ? button(`${word} ${step.deed}`, () => {
      steps.splice(steps.indexOf(step), 1);
      if (step.owner !== sitting.owner) setId(step.id);
      replaceAnswers(step.parts, step.deed, where, others);
      (where.querySelector("button") ?? byId("save")).focus({ preventScroll: true });
      tell(steps === undos ? "Your earlier answers are back." : "");
    }) : [];
  });
  byId("undoing").replaceChildren();
  where.replaceChildren(...buttons);
}

function sit(change) {
  const isAnother = change.owner && change.owner !== sitting.owner;
  sitting = { ...sitting, ...change };
  if (idField) keepSitting(sheet, sitting);
  if (!isAnother) return;
  for (const id of ["question", "outcome"]) byId(id).replaceChildren();
  offerUndo();
  takeOldDrafts();
  show();
}

// Each choice is its words and what it does.
function ask(question, ...choices) {
  const buttons = choices.map(([words, act]) => button(words, () => {
    byId("question").replaceChildren();
    act();
  }));
  byId("question").replaceChildren(element("div", { class: "callout hint" }, question, element("div", { class: "buttons" }, ...buttons)));
}

// A draft that may be somebody else's, or another course's, is never shown unasked.
function offer(question, parts, settle) {
  const take = () => {
    replaceAnswers(withText(parts), "using them", byId("question"));
    settle(true);
  };
  ask(question, ["They are mine: use them", take], ["Leave them", () => settle(false)]);
}

function takeOldDrafts() {
  const found = oldDrafts(sheet).filter(({ owner, isNew }) => isNew && [sitting.owner, ""].includes(owner));
  const own = isBlank(draft()) && found.find(({ title, owner }) => owner && title === sheet.title);
  if (own) {
    storeParts(sheet, sitting.owner, own.parts);
    own.settle(true);
  }
  const other = found.find((each) => each !== own);
  const nameless = idField && namelessDrafts(sheet).find(({ owner }) => owner !== sitting.owner);
  if (other) offer(`This browser has answers from an earlier sheet, “${other.title}”.`, other.parts, other.settle);
  else if (nameless) {
    const when = new Date(nameless.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    offer(`This browser has answers that were typed without a student ID (${when}).`, nameless.parts, (isTaken) => isTaken && storeParts(sheet, nameless.owner, noAnswers(sheet)));
  }
}

// Brings up the draft of the id that is typed. `isFinal` is false while it is still being typed.
function followId(isFinal) {
  clearTimeout(idTimer);
  const [owner, earlier, parts] = [ownerOf(idField.value), sitting, draft()];
  const theirs = draftOf(sheet, owner);
  if (owner === earlier.owner || (!owner && !earlier.isGuess)) return isFinal && sit({ isGuess: false });
  if (earlier.isGuess || isBlank(parts)) return sit({ owner: owner || newOwner(), isOwnWork: isBlank(theirs), isGuess: !isFinal });
  if (!isFinal) return undefined;
  if (isNameless()) {
    // Where both have an answer, the nameless one stays behind, and is offered.
    const moved = Object.entries(withText(parts)).filter(([key, { text }]) => !theirs[key].text.trim() || theirs[key].text === text);
    storeParts(sheet, owner, Object.fromEntries(moved));
    storeParts(sheet, earlier.owner, Object.fromEntries(moved.map(([key]) => [key, {}])));
  }
  const isCopied = !isNameless() && isBlank(theirs);
  if (isCopied) storeParts(sheet, owner, parts);
  sit({ owner, isOwnWork: isBlank(theirs) });
  // A corrected id cannot be told from the next student's, so until that is said, both keep them.
  return isCopied && ask(`These answers were typed under the ID ${earlier.owner}.`,
    ["They are mine: I corrected my ID", () => earlier.isOwnWork && storeParts(sheet, earlier.owner, noAnswers(sheet))],
    ["I am another student: start afresh", () => replaceAnswers(noAnswers(sheet), "starting afresh", byId("question"))]);
}

// Not every browser tells of a field that is left, so whatever is done next settles the id too.
const settleId = () => idField && followId(true);

function setId(id) {
  idField.value = id;
  idField.removeAttribute("aria-invalid");
  sit({ id });
  followId(true);
  showProgress();
}

function ready() {
  settleId();
  if (student()) return true;
  idField.setAttribute("aria-invalid", "true");
  idField.setAttribute("placeholder", "Type your ID first");
  idField.focus();
  tell("Type your student ID at the top of the sheet first.");
  return false;
}

function reminder() {
  const listed = (some, words) => (some.length ? [`${some.map(({ label }) => label).join(", ")} ${words}`] : []);
  const faults = [...listed(faulty(), "cannot be read"), ...listed(halfDone(), `${halfDone().length > 1 ? "are" : "is"} not finished`)];
  return faults.length ? ` But ${faults.join(", and ")}, which may lose marks unless you mend it.` : "";
}

function save() {
  if (!ready()) return;
  download(`${sheet.assignment}-${student()}.txt`, savedText());
  tell(`Saved to your downloads. Now upload that file: this page sends nothing.${reminder()}`);
}

async function copy() {
  if (!ready()) return;
  try {
    await navigator.clipboard.writeText(savedText());
  } catch {
    byId("as-text").open = true;
    byId("text").select();
    if (!document.execCommand("copy")) return tell("Copy the selected text below.");
  }
  return tell(`Copied. Now paste it where you hand in.${reminder()}`);
}

function openText(text) {
  settleId();
  const { headers, answers: opened } = parseSheetText(text);
  const differs = (name) => sheet[name] && headers.get(name) && ownerOf(headers.get(name)) !== ownerOf(sheet[name]);
  const foreignTo = ["assignment", "student", "version"].find(differs);
  if (foreignTo) return tell(`That file is for another ${foreignTo}: ${headers.get(foreignTo)}.`);
  const found = sheet.parts.filter(({ label }) => opened.has(label));
  const isReal = (part) => {
    const [view, typed] = [viewOf(part), opened.get(part.label)];
    return isAnswer(typed, view, view && modelIn(view, part, typed));
  };
  if (!found.some((part) => isBlank(draft()) || isReal(part))) return tell("That file has no answers to this sheet, so nothing was changed.");
  if (idField && !student() && headers.get("student")) setId(headers.get("student"));
  if (!isBlank(draft()) && !confirm("Replace your answers here with those in the file?")) return undefined;
  replaceAnswers(Object.fromEntries(sheet.parts.map(({ key, label }) => [key, { text: opened.get(label) ?? "" }])), "opening");
  const others = [...opened.keys()].filter((label) => !found.some((part) => part.label === label));
  const whose = ownerOf(headers.get("student") || student()) === ownerOf(student()) ? "" : ` The file has another ID, ${headers.get("student")}.`;
  return tell(`Opened ${found.filter(isReal).length} of ${sheet.parts.length} answers.${others.length ? ` This sheet has no place for ${others.join(", ")}.` : ""}${whose}`);
}

async function openFile() {
  const [file] = byId("file").files;
  if (!file) return;
  const bytes = await file.arrayBuffer().catch(() => null);
  byId("file").value = "";
  if (bytes) openText(decoded(bytes));
  else tell("That file could not be read, so nothing was changed.");
}

function clear() {
  if (!confirm("Delete all your answers from this sheet and this browser?")) return;
  settleId();
  for (const old of oldDrafts(sheet)) if (old.isTaken && [sitting.owner, ""].includes(old.owner)) old.forget();
  replaceAnswers(noAnswers(sheet), "clearing");
  if (idField) {
    idField.value = "";
    const heir = newOwner();
    for (const step of undos) if ([step.owner, step.heir].includes(sitting.owner)) step.heir = heir;
    sit({ owner: heir, id: "", isOwnWork: true, isGuess: false });
    showProgress();
  }
  tell(`Cleared.${byId("undoing").firstChild ? " That can be undone until you close or reload this page." : ""}`);
}

byId("save").addEventListener("click", save);
byId("copy").addEventListener("click", copy);
byId("open").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", openFile);
byId("clear").addEventListener("click", clear);
ignoreSecondClicks(byId("undoing"));
byId("finish").addEventListener("click", () => {
  byId("hand-in").scrollIntoView();
  byId("save").focus({ preventScroll: true });
});
idField?.addEventListener("input", () => {
  idField.removeAttribute("aria-invalid");
  sit({ id: idField.value });
  showProgress();
  clearTimeout(idTimer);
  idTimer = setTimeout(followId, ID_PAUSE, false);
});
idField?.addEventListener("change", settleId);
idField?.addEventListener("keydown", ({ key }) => ["Tab", "Enter"].includes(key) && settleId());
addEventListener("pagehide", settleId);
// Another tab may have changed the draft, even while this one was asleep.
for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, show);
takeOldDrafts();
show();
if (idField) setId(sitting.id);
