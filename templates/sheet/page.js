// Making elements. Text only ever becomes a text node, so nothing typed is markup.

const byId = (id) => document.getElementById(id);

function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

// MathML and SVG elements take their namespace from a parsed parent.
function foreign(root) {
  const holder = document.createElement("div");
  holder.innerHTML = `<${root}></${root}>`;
  const namespace = holder.firstChild.namespaceURI;
  return (tag, attributes = {}, ...children) =>
    filled(document.createElementNS(namespace, tag), attributes, children);
}
const mathElement = foreign("math");
const svgElement = foreign("svg");

function button(text, onclick, attributes = {}) {
  return element("button", { type: "button", onclick, ...attributes }, text);
}

// Where a click adds or removes a row, the second of a double click would do so to another.
function ignoreSecondClicks(node) {
  for (const type of ["mousedown", "click"]) {
    node.addEventListener(type, (event) => {
      if (event.detail < 2 || event.target.closest("input, select")) return;
      event.preventDefault();
      event.stopPropagation();
    }, { capture: true });
  }
}

// A phone would otherwise capitalise symbols and "correct" them.
const AS_TYPED = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

function textInput(label, value, changed, attributes = {}) {
  const input = element("input", { ...AS_TYPED, "aria-label": label, ...attributes });
  input.value = value;
  input.addEventListener("input", () => changed(input.value));
  return input;
}

function dropDown(label, options, value, changed) {
  const select = element("select", { "aria-label": label });
  for (const [stored, shown] of options) select.append(element("option", { value: stored }, shown));
  select.value = value;
  select.addEventListener("change", () => changed(select.value));
  return select;
}
