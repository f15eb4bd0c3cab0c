// The plain editors: text, named blanks and choices.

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
  return { node: area, area, text: () => area.value, set };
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
const isSign = (part, name) => part.kind === "blocks" && /^S_?\d+$/.test(name);

// The name that a statement gives a value to, among these, and that value.
function assignmentIn(statement, names) {
  const [, typed = "", value] = statement.match(/^([^=]*)=(.*)$/s) ?? [];
  const bare = (name) => name.replace(/[_{}\s]/g, "");
  return { name: names.find((name) => bare(name) === bare(typed)), value: value?.trim() };
}

// The range of a design's only gain, such as `2 < K < 5`, has the name in it.
const nameBefore = (part, { name, value }) => (part.kind === "design" && part.names.length === 1 && /^[^#]*[<>≤≥]/.test(value) ? "" : `${name} = `);

function blankRow(part, field, changed, attributes) {
  const label = `${part.label}: ${field.name}`;
  const choose = (value) => {
    field.value = value;
    changed();
  };
  field.input = isSign(part, field.name) ? dropDown(label, SIGNS, isGiven(field) ? field.value : "", choose) : fieldInput(label, field, changed, attributes);
  field.input.id = `field-${part.label}-${field.name}`;
  field.slot = faultSlot();
  return [element("label", { for: field.input.id }, typesetName(field.name), " ="), field.input, field.slot];
}

const overfull = () => unreadable("this box holds more than its own value. Give each in its own box.");

const BLANKS_VIEW = {
  name: "blanks",
  fields: (fields) => fields,
  join: (part, fields, spell) => fields.filter(({ value }) => value).map((field) => nameBefore(part, field) + spell(field)).join("\n"),

  cut(part, text) {
    const isBare = part.names.length === 1 && !/(?<![<>])=|\n/.test(text) && !isComment(text);
    const statements = statementsOf(isBare ? `${part.names[0]} = ${text}` : text, /[;,]/g, (rest) => assignmentIn(rest, part.names).name);
    const given = new Map(statements.map((each) => assignmentIn(each, part.names)).map(({ name, value }) => [name, value]));
    if (given.has(undefined) || given.size < statements.length) return null;
    const fields = part.names.map((name) => ({ name, ...fieldOf(given.get(name) ?? "") }));
    return fields.some((field) => isSign(part, field.name) && isGiven(field) && !/^[-+]$/.test(field.value)) ? null : fields;
  },

  // `x1 = x2 = 5` fills two blanks.
  agrees(part, fields, { readAs }) {
    const read = cutAt(readAs, /;/g).map((line) => assignmentIn(line, part.names).name);
    return fields.every(({ name, value }) => value || !read.includes(name));
  },

  faults(part, fields, probe) {
    const faults = fields.filter((field) => isGiven(field) && !isSign(part, field.name)).flatMap((field) => {
      // A diagram's gain may be given in terms of another.
      const others = part.kind === "blocks" ? fields.filter((other) => other !== field) : [];
      const before = `${others.map(({ name }) => `${name} = 1\n`).join("")}${nameBefore(part, field)}`;
      const fault = faultInField(probe, before, field) ?? (field.isQuoted ? overfull() : unitFault(part.units[field.name], probe(before + field.value)));
      return fault ? [{ ...fault, place: field.name, fields: [field] }] : [];
    });
    const empty = fields.filter((field) => !isGiven(field));
    if (!empty.length || empty.length === fields.length) return faults;
    return [...faults, { ...unfinished(`${empty.map(({ name }) => name).join(", ")}.`), fields: empty, isOfPart: true }];
  },

  editor(part, fields, changed) {
    const example = ({ name }) => (part.units[name] ? { placeholder: `such as 1.234 ${part.units[name]}` } : {});
    const rows = fields.flatMap((field) => blankRow(part, field, changed, example(field)));
    return { node: element("div", { class: part.kind === "blocks" ? "named blanks" : "named" }, ...rows) };
  },
};

// Boxes, not radio buttons, which would tell that only one choice is right.
const CHOICES_VIEW = {
  name: "choices",
  fields: () => [],
  faults: () => [],
  join: (part, chosen) => part.choices.filter((choice) => chosen.has(choice)).map(oneLine).join("; "),

  cut(part, text) {
    const chosen = new Set();
    let rest = `; ${text}; `;
    for (const choice of [...part.choices].sort((one, other) => other.length - one.length)) {
      if (rest.includes(`; ${oneLine(choice)}; `)) chosen.add(choice);
      rest = rest.replace(`; ${oneLine(choice)}; `, "; ");
    }
    return !text || rest === "; " ? chosen : null;
  },

  editor(part, chosen, changed) {
    const rows = part.choices.map((choice) => {
      const box = element("input", { type: "checkbox" });
      box.checked = chosen.has(choice);
      box.addEventListener("change", () => {
        chosen[box.checked ? "add" : "delete"](choice);
        changed();
      });
      return element("label", {}, box, choice);
    });
    return { node: element("div", { class: "choices" }, ...rows) };
  },
};
