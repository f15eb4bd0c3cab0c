// One part: its editor, its faults, and how its answer is read.

const FAULT_DELAY = 700; // milliseconds: half-typed answers are unreadable, and need no scolding
const MOST_PROBES = 2000;

function viewOf(part) {
  if (part.bodies.length) return ARROWS_VIEW;
  if (part.choices.length) return CHOICES_VIEW;
  if (part.kind === "matrix") return GRID_VIEW;
  if (part.kind === "state_space" && part.names.length) return MODEL_VIEW;
  return part.names.length ? BLANKS_VIEW : null;
}

function isAnswer(text, view, model) {
  const fields = model ? view.fields(model) : [];
  return fields.length ? fields.some(isGiven) : hasSubstance(text);
}

function whyAsText(part, view, text, fault) {
  const cause = hasComment(text) ? "it has a comment"
    : fault && !fault.unfinished ? "of the fault above" : `it has something for which the ${view.name} ${view === GRID_VIEW ? "has" : "have"} no place`;
  return `This stays as text, because ${cause}. It is still your answer. To use the ${view.name}, change it or delete it.`;
}

// Marks each fault in its fields, with its message beside them. `area` and `slot` take the others.
function markFaults(place, faults, area, slot) {
  const messages = new Map([...place.querySelectorAll(".faults")].map((each) => [each, []]));
  const marks = new Map();
  faults.forEach((fault, index) => {
    const fields = fault.fields?.filter(({ input }) => input?.isConnected) ?? [];
    const message = Object.assign(faultNode(fault), { id: `${place.id}-fault-${index}` });
    messages.get(fields.length && !fault.isOfPart ? fields[0].slot : slot).push(message);
    for (const input of fields.length ? fields.map((field) => field.input) : [area]) if (!marks.has(input)) marks.set(input, [fault, message.id]);
  });
  for (const input of place.querySelectorAll("input, select, textarea")) {
    const [fault, id] = marks.get(input) ?? [];
    const described = [input === area && place.id.replace("part", "how"), id].filter(Boolean).join(" ");
    for (const [name, value] of [["aria-invalid", fault && "true"], ["aria-describedby", described]]) {
      if (value) input.setAttribute(name, value);
      else input.removeAttribute(name);
    }
    input.classList.toggle("unfinished", Boolean(fault?.unfinished));
  }
  // Replacing a message with the same words would have a screen reader say them again.
  const words = (nodes) => [...nodes].map((node) => node.id + node.innerHTML).join();
  for (const [each, nodes] of messages) if (words(each.children) !== words(nodes)) each.replaceChildren(...nodes);
}

// Brings the message about the field in use on screen, unless its user has scrolled away.
function revealMessage(place) {
  const input = place.contains(document.activeElement) && document.activeElement;
  const message = input && input.hasAttribute("aria-invalid") && byId(input.getAttribute("aria-describedby").split(" ").at(-1));
  if (!message) return;
  const [{ top, bottom }, height] = [input.getBoundingClientRect(), visualViewport.height];
  if (bottom > 0 && top < innerHeight && message.getBoundingClientRect().bottom - top < height - 60) message.scrollIntoView({ block: "nearest" });
}

// `stored.text` is the answer, and `stored.asText` a wish to see it as text. Both are changed in
// place, and then `changed` is called. In the answer that is returned, `text` is that text tidied,
// and `typed` is the same unless it answers nothing.
function showPart(part, stored, changed) {
  const view = viewOf(part);
  const [place, how] = [byId(`part-${part.label}`), byId(`how-${part.label}`)];
  const [holder, slot, shown] = [element("div"), faultSlot(), element("div", { class: "reading" })];
  const why = element("div", { class: "how why", role: "status" });
  const answer = { label: part.label, text: "", typed: "", reading: null, fault: null, visit, markArrows };
  const [memory, probed] = [new Map(), new Map()];
  let [editor, model, timer] = [];
  let [faults, marked, wrongArrows, wantsView] = [[], [], [], !stored.asText];

  function probe(text) {
    if (probed.size > MOST_PROBES) probed.clear();
    if (!probed.has(text)) probed.set(text, readAnswer(part.form, text));
    return probed.get(text);
  }

  function faultsOf(text, reading, held) {
    const whole = faultIn(text, reading) ?? faultOfSense(part, reading);
    const checked = held ?? (isClean(reading) && view?.cut(part, view.spelt?.(part, reading.readAs) ?? reading.readAs));
    const own = editor.faults?.(probe) ?? (checked ? view.faults(part, checked, probe) : []);
    // In text, a place in that text says more than the name of a field.
    if (whole && editor.area && !editor.faults && !(held && own.length && own.every((fault) => fault.unfinished))) return answer.typed ? [whole] : own;
    return own.length || !whole || !answer.typed ? own : [whole];
  }

  function read() {
    const text = tidied(stored.text ?? "");
    const held = model ?? (view && modelIn(view, part, text));
    answer.text = text;
    answer.typed = isAnswer(text, view, held) ? text : "";
    answer.reading = probe(handedIn(text));
    faults = faultsOf(text, answer.reading, held);
    answer.fault = faults.find((fault) => !fault.unfinished) ?? faults[0] ?? null;
    shown.replaceChildren(...readingNodes(part, answer.reading));
    const reason = view && !held && wantsView ? whyAsText(part, view, text, answer.fault) : "";
    if (why.textContent !== reason) why.textContent = reason;
  }

  function mark(some) {
    marked = some;
    markFaults(place, marked, editor.area, slot);
  }

  function edited() {
    if (model) stored.text = textOf(view, part, model);
    if (wrongArrows.length) markArrows([]);
    read();
    // A mended field is cleared at once, and a new fault waits for a pause.
    const isSame = (one, other) => one.place === other.place && one.unfinished === other.unfinished;
    mark(marked.flatMap((old) => faults.filter((fault) => isSame(fault, old)).slice(0, 1).map((fault) => (fault.unfinished ? fault : { ...old, fields: fault.fields }))));
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (!holder.isConnected) return;
      mark(faults);
      revealMessage(place);
    }, FAULT_DELAY);
    remember();
    changed();
  }

  // A removed arrow or column is no field's own change, so the browser could not undo it.
  const boxes = element("div");
  const remember = undoable(boxes, () => stored.text ?? "", (text) => {
    const name = document.activeElement.getAttribute("aria-label");
    stored.text = text;
    markArrows([]);
    showEditor();
    const controls = [...holder.querySelectorAll("input, select, button, textarea")];
    (controls.find((each) => each.getAttribute("aria-label") === name) ?? controls[0]).focus();
    changed();
  });

  function showEditor() {
    model = view && wantsView ? modelIn(view, part, tidied(stored.text ?? "")) : null;
    editor = model ? view.editor(part, model, edited, memory) : (part.kind === "bode" ? bodeEditor : textEditor)(part, stored, edited);
    boxes.replaceChildren(model ? editor.node : "");
    holder.replaceChildren(model ? boxes : editor.node);
    for (const caption of how.children) caption.hidden = caption.matches(".for-text") === Boolean(model);
    switcher.textContent = model || !view ? "Type it as text instead" : `Back to the ${view.name}`;
    if (wrongArrows.length) markArrows(wrongArrows);
    read();
    mark(faults);
  }

  // Goes to the field that has the fault.
  function visit() {
    mark(faults);
    const field = answer.fault?.fields?.find(({ input }) => input?.isConnected);
    const target = field?.input ?? editor.area ?? holder.querySelector("input, select, button");
    target.focus({ preventScroll: true });
    target.scrollIntoView({ block: "center" });
    revealMessage(place);
  }

  // Each is a body's name and a place among its arrows. The marks last until the next edit.
  function markArrows(arrows) {
    wrongArrows = arrows;
    editor.markArrows?.(arrows);
  }

  const switcher = button("", () => {
    wantsView = !model;
    stored.asText = !wantsView;
    showEditor();
    changed();
  }, { class: "quiet" });

  place.replaceChildren(how, holder, slot, shown, ...(view ? [why, switcher] : []));
  showEditor();
  return answer;
}
