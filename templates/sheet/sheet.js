// The whole sheet: its draft, its progress, and handing in.

const sheet = JSON.parse(byId("sheet").textContent);
const DRAFT = JSON.stringify(["dashpot", sheet.title, sheet.assignment, sheet.student, sheet.version]);
let draft;
let answers;

const student = () => sheet.student || draft.student.trim();
const partKey = (part) => `${part.label} ${part.name}`;
const emptyDraft = () => ({ student: "", parts: {} });
const savedText = () => sheetText(sheet, student(), answers);
const tell = (message) => byId("outcome").replaceChildren(message);

function storedDraft() {
  try {
    const stored = JSON.parse(localStorage.getItem(DRAFT));
    return stored?.parts ? stored : emptyDraft();
  } catch {
    byId("no-draft").hidden = false;
    return emptyDraft();
  }
}

function changed() {
  try {
    localStorage.setItem(DRAFT, JSON.stringify(draft));
  } catch {
    byId("no-draft").hidden = false;
  }
  tell("");
  showProgress();
}

function show(shown) {
  draft = shown;
  if (byId("student")) byId("student").value = draft.student;
  answers = sheet.parts.map((part) => showPart(part, (draft.parts[partKey(part)] ??= {}), changed));
  showProgress();
}

function partList(title, listed, kind) {
  if (!listed.length) return [];
  const visit = (label) => byId(`part-${label}`).querySelector("textarea, input, select, button").focus();
  const links = listed.map(({ label }) => button(label, () => visit(label), { "aria-label": `Go to part ${label}` }));
  return [element("div", { class: `callout ${kind}` }, element("div", { class: "buttons" }, element("strong", {}, title), ...links))];
}

function showProgress() {
  const blank = answers.filter((answer) => !answer.typed);
  const unreadable = answers.filter((answer) => answer.fault);
  const answered = `${answers.length - blank.length} of ${answers.length} answered`;
  byId("progress").textContent = unreadable.length ? `${answered}, ${unreadable.length} unreadable` : answered;
  const lists = [...partList("Cannot be read:", unreadable, "wrong"), ...partList("Not answered:", blank, "hint")];
  const complete = element("div", { class: "callout right" }, "Every part is answered, and none was found unreadable.");
  byId("summary").replaceChildren(...(lists.length ? lists : [complete]));
  byId("text").value = savedText();
}

function ready() {
  if (student()) return true;
  byId("student").setAttribute("aria-invalid", "true");
  byId("student").setAttribute("placeholder", "Type your ID first");
  byId("student").focus();
  tell("Type your student ID at the top of the sheet first.");
  return false;
}

function reminder() {
  const labels = answers.filter((answer) => answer.fault).map((answer) => answer.label);
  return labels.length ? ` But ${labels.join(", ")} cannot be read, and will lose marks unless you mend it.` : "";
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

async function openFile() {
  const [file] = byId("file").files;
  if (!file) return undefined;
  const { headers, answers: opened } = parseSheetText(await file.text());
  byId("file").value = "";
  const differs = (name) => sheet[name] && headers.get(name) && headers.get(name) !== sheet[name];
  const foreignTo = ["assignment", "student", "version"].find(differs);
  if (foreignTo) return tell(`That file is for another ${foreignTo}: ${headers.get(foreignTo)}.`);
  const parts = sheet.parts.filter((part) => opened.get(part.label));
  if (!parts.length) return tell("That file has no answers to this sheet.");
  if (answers.some((answer) => answer.typed) && !confirm("Replace your answers here with those in the file?")) return undefined;
  for (const part of parts) Object.assign(draft.parts[partKey(part)], { asText: true, text: opened.get(part.label) });
  show({ ...draft, student: draft.student || (headers.get("student") ?? "") });
  changed();
  return tell(`Opened ${parts.length} of ${sheet.parts.length} answers.`);
}

byId("save").addEventListener("click", save);
byId("copy").addEventListener("click", copy);
byId("open").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", openFile);
byId("clear").addEventListener("click", () => {
  if (!confirm("Delete all your answers from this sheet and this browser?")) return;
  show(emptyDraft());
  changed();
});
byId("finish").addEventListener("click", () => {
  byId("hand-in").scrollIntoView();
  byId("save").focus({ preventScroll: true });
});
byId("student")?.addEventListener("input", (event) => {
  draft.student = event.target.value;
  event.target.removeAttribute("aria-invalid");
  changed();
});
// With the sheet open twice, the older tab must not write its stale draft over the newer one.
addEventListener("storage", (event) => event.key === DRAFT && show(storedDraft()));
show(storedDraft());
