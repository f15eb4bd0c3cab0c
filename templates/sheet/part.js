// One part: its editor, and under it how the answer is read.

const FAULT_DELAY = 700; // milliseconds: half-typed answers are unreadable, and need no scolding

function readAnswer(form, text) {
  if (!form || !text.trim()) return null;
  try {
    return dashpotReader.read(text, form);
  } catch (fault) {
    // The answer is still saved and graded; only the preview is lost.
    console.error(fault);
    return null;
  }
}

function readAlone(part, size) {
  const reading = readAnswer(part.form && { ...part.form, kind: "expression" }, size);
  return reading && !reading.error && reading.latex.length ? typeset(reading.latex[0]) : size.slice(0, 18);
}

function guidedEditor(part) {
  if (part.bodies.length) return [forcesEditor, "arrows"];
  if (part.choices.length) return [choiceEditor, "choices"];
  if (part.kind === "matrix") return [matrixEditor, "grid"];
  if (part.kind === "state_space" && part.names.length) return [modelEditor, "grids"];
  return part.names.length ? [namedEditor, "blanks"] : [];
}

function showPart(part, state, changed) {
  const [guided, guidedName] = guidedEditor(part);
  const holder = element("div");
  const shown = element("div", { class: "reading" });
  const alert = element("div", { class: "reading", role: "status" });
  const answer = { label: part.label, typed: "", reading: null, fault: "" };
  let editor;
  let timer;

  function showFault() {
    clearTimeout(timer);
    if (alert.dataset.fault === answer.fault) return;
    alert.dataset.fault = answer.fault;
    const warning = element("div", { class: "fault" }, element("strong", {}, "Cannot be read. "), answer.fault);
    alert.replaceChildren(...(answer.fault ? [warning] : []));
    holder.querySelector("textarea")?.setAttribute("aria-invalid", Boolean(answer.fault));
  }

  function read() {
    const text = handedIn(editor.text());
    const misleading = misleadingLine(text);
    answer.typed = text && editor.text().replace(/^\s*\n/, "").trimEnd();
    answer.reading = readAnswer(part.form, text);
    answer.fault = misleading
      ? `The line “${misleading.trim().slice(0, 30)}” would be taken for a label. Remove what stands before its colon.`
      : answer.reading?.error?.message ?? "";
    shown.replaceChildren(...readingNodes(answer.reading));
    clearTimeout(timer);
    if (answer.fault) timer = setTimeout(showFault, FAULT_DELAY);
    else showFault();
  }

  function showEditor() {
    editor = (guided && !state.asText ? guided : textEditor)(part, state, () => {
      read();
      changed();
    });
    holder.replaceChildren(editor.node);
    // These two editors write the syntax that the guide explains.
    byId(`how-${part.label}`).hidden = !state.asText && [forcesEditor, choiceEditor].includes(guided);
    switcher.textContent = state.asText ? `Back to the ${guidedName}` : "Type it as text instead";
    delete alert.dataset.fault;
    read();
    showFault();
  }

  // Each way of answering keeps what was put in it. The one on show is the answer.
  const switcher = button("", () => {
    const fromGuided = !state.asText;
    if (fromGuided && (!state.text || editor.text() !== state.copied)) state.text = state.copied = editor.text();
    state.asText = fromGuided;
    showEditor();
    changed();
  }, { class: "quiet" });

  byId(`part-${part.label}`).replaceChildren(byId(`how-${part.label}`), holder, shown, alert, ...(guided ? [switcher] : []));
  showEditor();
  return answer;
}

function readingNodes(reading) {
  if (!reading?.readAs) return [];
  const lines = reading.latex?.length ? reading.latex.map(typeset) : [element("code", {}, reading.readAs)];
  return [element("div", {},
    element("div", { class: "caption" }, "Read as"),
    element("div", { class: "lines", tabindex: "0", "data-read-as": reading.readAs }, ...lines))];
}
