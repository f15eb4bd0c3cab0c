// An editor is made from a part, its stored state, and a function to call on each change.
// It changes that state in place, and gives its `node`, and its answer as `text()`.

function textEditor(part, state, changed) {
  const isCode = part.kind === "function";
  const area = element("textarea", {
    ...AS_TYPED,
    "aria-label": `Answer to ${part.label}`,
    "aria-describedby": `how-${part.label}`,
    class: isCode ? "code" : "",
  });
  const grow = () => {
    area.rows = Math.max(Math.min(part.lines, isCode ? 8 : 3), area.value.split("\n").length);
    while (area.scrollHeight > area.clientHeight + 2 && area.rows < 40 && area.clientHeight) area.rows += 1;
  };
  area.value = state.text ?? "";
  area.addEventListener("input", () => {
    state.text = area.value;
    grow();
    changed();
  });
  grow();
  requestAnimationFrame(grow);
  const set = (text) => {
    state.text = area.value = text;
    grow();
  };
  return { node: area, text: () => area.value, set };
}

// Undo and redo within `node`, since the browser's own garble a text that a script has set.
// Gives the function to call after each change.
function undoable(node, text, restore) {
  const texts = [text()];
  let place = 0;
  function step(event, by) {
    event.preventDefault();
    if (node.contains(document.activeElement) && place + by in texts) restore(texts[place += by]);
  }
  node.addEventListener("keydown", (event) => {
    const by = { z: event.shiftKey ? 1 : -1, y: 1 }[event.key?.toLowerCase()];
    if (by && (event.ctrlKey || event.metaKey) && !event.altKey) step(event, by);
  });
  node.addEventListener("beforeinput", (event) => {
    const by = { historyUndo: -1, historyRedo: 1 }[event.inputType];
    if (by) step(event, by);
  });
  return () => texts.splice(++place, Infinity, text());
}

const SIGNS = [["", "choose"], ["+", "+"], ["-", "−"]];

function namedEditor(part, state, changed, names = part.names) {
  const values = (state.values ??= {});
  const isDiagram = part.kind === "blocks";
  const node = element("div", { class: isDiagram ? "named blanks" : "named" });
  names.forEach((name, index) => {
    const store = (value) => {
      values[name] = value;
      changed();
    };
    const label = `${part.label}: ${name}`;
    const isSign = isDiagram && /^S_?\d+$/.test(name);
    const field = isSign
      ? dropDown(label, SIGNS, values[name] ?? "", store)
      : textInput(label, values[name] ?? "", store);
    field.id = `field-${part.label}-${index}`;
    node.append(element("label", { for: field.id }, typesetName(name), " ="), field);
  });
  const given = () => names.filter((name) => values[name]?.trim());
  return { node, text: () => given().map((name) => `${name} = ${values[name].trim()}`).join("\n") };
}

// Boxes, not radio buttons, which would tell that only one choice is right.
function choiceEditor(part, state, changed) {
  const node = element("div", { class: "choices" });
  const chosen = () => part.choices.filter((_, index) => node.children[index].control.checked);
  for (const choice of part.choices) {
    const box = element("input", { type: "checkbox" });
    box.checked = state.chosen?.includes(choice) ?? false;
    box.addEventListener("change", () => {
      state.chosen = chosen();
      changed();
    });
    node.append(element("label", {}, box, choice));
  }
  return { node, text: () => chosen().join("; ") };
}
