// One part: its editor, and under it how the answer is read.

const FAULT_DELAY = 700; // milliseconds: half-typed answers are unreadable, and need no scolding

function guidedEditor(part) {
  if (part.bodies.length) return [forcesEditor, "arrows"];
  if (part.choices.length) return [choiceEditor, "choices"];
  if (part.kind === "matrix") return [matrixEditor, "grid"];
  if (part.kind === "state_space" && part.names.length) return [modelEditor, "grids"];
  return part.names.length ? [namedEditor, "blanks"] : [];
}

function showPart(part, state, changed) {
  const [guided, guidedName] = guidedEditor(part);
  const plain = part.kind === "bode" ? bodeEditor : textEditor;
  const holder = element("div");
  const shown = element("div", { class: "reading" });
  const alert = element("div", { class: "reading", role: "status" });
  const answer = { label: part.label, typed: "", reading: null, fault: null };
  let editor;
  let timer;

  function showFault() {
    clearTimeout(timer);
    const warning = answer.fault && faultNode(answer.fault);
    // Replacing it with the same words would have a screen reader say them again.
    if (alert.textContent !== (warning?.textContent ?? "")) alert.replaceChildren(...(warning ? [warning] : []));
    holder.querySelector("textarea")?.setAttribute("aria-invalid", Boolean(warning));
  }

  function read() {
    answer.typed = tidied(editor.text());
    answer.reading = readAnswer(part.form, handedIn(answer.typed));
    answer.fault = faultIn(answer.typed, answer.reading);
    shown.replaceChildren(...readingNodes(part, answer.reading));
    clearTimeout(timer);
    if (answer.fault) timer = setTimeout(showFault, FAULT_DELAY);
    else showFault();
  }

  function showEditor() {
    editor = (guided && !state.asText ? guided : plain)(part, state, () => {
      read();
      changed();
    });
    holder.replaceChildren(editor.node);
    // These two editors write the syntax that the guide explains.
    byId(`how-${part.label}`).hidden = !state.asText && [forcesEditor, choiceEditor].includes(guided);
    switcher.textContent = state.asText ? `Back to the ${guidedName}` : "Type it as text instead";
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
