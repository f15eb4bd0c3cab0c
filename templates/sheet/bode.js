// A straight-line Bode plot. Its text is the answer: the fields and the picture are made from that
// text, and write to it. Numbers and units stay as they were typed.

const PLOT_UNITS = { gain: "dB", corners: "rad/s", slopes: "dB/decade" };
const hasGap = (number) => /[,;\s[]/.test(number);
const entryLine = (name) => (name === "gain" ? ["gain = ", ""] : [`${name} = [`, "]"]);
const isPlotUnit = (part, name, unit) => !unit || UNIT_SIZES.has(unit) || isClean(readAnswer(part.form, entryLine(name).join(`1 ${unit}`)));
const blankEntry = (name) => ({ number: "", unit: PLOT_UNITS[name] });

// The gain, the corners in rising order and the slopes; or null if fields cannot hold this text.
function plotIn(part, text) {
  const typed = text.replace(/^(?:gain|corners|slopes) *= *$(?!\s*[-\d[])\n?/gm, ""); // as on the blank text sheet
  const hasUnits = (plot) => Object.entries(plot).every(([name, entries]) => entries.every(({ unit }) => isPlotUnit(part, name, unit))); // and not words
  // A `?` stands for an empty field, unless it was typed.
  for (const unfilled of ["", UNFILLED]) {
    const own = plotOfLines(typed.trim().split("\n").filter(Boolean), unfilled);
    if (own && hasUnits(own) && plotText(own) === typed.trim()) return own;
  }
  return typed.includes("#") ? null : plotAsRead(part, typed); // writing would drop a comment
}

function plotAsRead(part, typed) {
  const reading = readAnswer(part.form, handedIn(tidied(typed)));
  return reading && !faultIn(typed, reading) ? plotOfLines(reading.readAs.split("; ")) : null;
}

function plotOfLines(lines, unfilled = "") {
  const plot = { gain: [blankEntry("gain")], corners: [], slopes: [blankEntry("slopes")] };
  for (const line of lines) {
    const [, name, list, shared, single] = line.match(/^(gain|corners|slopes) = (?:\[(.*)\](?: (.+))?|(.+))$/) ?? [];
    if (!name || (name === "gain") !== Boolean(single)) return null;
    plot[name] = (single ? [single] : cutAt(list, /,/g).filter(Boolean)).map((item) => {
      const end = shared ? -1 : outline(item).search(/ (?:[A-Za-z%]|1\/)\S*$/);
      const [number, unit] = end < 0 ? [item, shared ?? ""] : [item.slice(0, end), item.slice(end + 1)];
      return { number: number === UNFILLED ? unfilled : fieldOf(unwrapped(number, hasGap)).value, unit };
    });
  }
  plot.corners = rising(plot.corners, (corner) => corner);
  return plot.slopes.length === plot.corners.length + 1 ? plot : null;
}

// By frequency, once each corner is a plain number.
function rising(items, cornerOf) {
  const at = (item) => plainValue(cornerOf(item));
  return items.some((item) => Number.isNaN(at(item))) ? items : [...items].sort((one, other) => at(one) - at(other));
}

function plotText({ gain: [gain], corners, slopes }) {
  // A comma, a space or a semicolon within a field must not part it in two.
  const whole = ({ number }) => {
    const typed = oneLine(number);
    return loneBracket(typed) >= 0 || /[«»]/.test(typed) ? quoted(typed) : wrapped(typed, hasGap) || UNFILLED;
  };
  const withUnit = (entry) => `${whole(entry)} ${entry.unit}`.trim();
  const list = (name, entries) => (entries.every(({ unit }) => unit === entries[0].unit)
    ? `${name} = [${entries.map(whole).join(", ")}] ${entries[0]?.unit ?? PLOT_UNITS[name]}`
    : `${name} = [${entries.map(withUnit).join(", ")}]`);
  // A stray click must not spoil the line: an empty row is left out, and an empty slope is the one before.
  const isFilled = ({ number }) => number.trim();
  const filled = corners.map((corner, place) => [corner, slopes[place + 1]]).filter((row) => row.some(isFilled));
  const rows = rising(filled, ([corner]) => corner);
  const kept = rows.reduce((before, [, slope]) => [...before, isFilled(slope) ? slope : before.at(-1)], [slopes[0]]);
  const lines = isFilled(gain) ? [`gain = ${withUnit(gain)}`] : [];
  if (rows.length || isFilled(slopes[0])) lines.push(list("corners", rows.map(([corner]) => corner)), list("slopes", kept));
  return lines.join("\n");
}

function cornerFault(corner) {
  if (plainValue(corner) <= 0) return unreadable("a corner is a frequency above zero.");
  return unitFault(PLOT_UNITS.corners, readAnswer(QUANTITY, `1 ${corner.unit}`));
}

// Of a text that can be read, but that the fields cannot hold.
function countFaults(reading) {
  const count = (name) => cutAt(reading.readAs.match(`${name} = \\[(.*?)\\]`)?.[1] ?? "", /,/g).filter(Boolean).length;
  if (!isClean(reading) || count("slopes") === count("corners") + 1) return [];
  return [unfinished("give one slope for the first line, and one after each corner.")];
}

// An empty row is no fault, and nor is an empty slope after a corner.
function plotFaults({ gain: [gain], corners, slopes }, probe) {
  const isFilled = ({ number }) => isGiven({ value: oneLine(number) });
  if (![gain, ...corners, ...slopes].some(isFilled)) return [];
  const rows = corners.flatMap((corner, place) => [
    ["corners", `Corner ${place + 1}`, corner, isFilled(slopes[place + 1])],
    ["slopes", `Slope after corner ${place + 1}`, slopes[place + 1], oneLine(slopes[place + 1].number)],
  ]);
  return [["gain", "First line", gain, true], ["slopes", "First slope", slopes[0], true], ...rows].flatMap(([name, place, entry, isNeeded]) => {
    const [field, [before, after]] = [{ value: oneLine(entry.number) }, entryLine(name)];
    const missing = isNeeded && unfinished(`the plot lacks this value. Fill in the empty field${name === "corners" ? ", or remove its corner" : ""}.`);
    const [opening, closing] = hasGap(field.value) ? "()" : ["", ""];
    const asRead = isFilled(entry) && faultInField(probe, before + opening, field, `${closing} ${entry.unit}${after}`);
    const fault = isFilled(entry) ? (asRead ? faultOfEntry(field) ?? asRead : name === "corners" && cornerFault(entry)) : missing;
    return fault ? [{ ...fault, place, fields: [entry] }] : [];
  });
}

function bodeEditor(part, state, changed) {
  const [picture, fields] = [element("div", { class: "bode-picture" }), element("div")];
  const unshown = element("div", { class: "how" }, "This text cannot be shown as a plot. It is still your answer: mend it or delete it to go on.");
  const builder = element("div", { class: "bode" }, picture, fields);
  const typed = textEditor(part, state, () => {
    rebuild();
    remember();
    changed();
  });
  const node = element("div");
  const remember = undoable(node, typed.text, (text) => {
    const label = document.activeElement.getAttribute("aria-label");
    typed.set(text);
    rebuild();
    const same = [...fields.querySelectorAll("input")].find((input) => input.getAttribute("aria-label") === label);
    if (!node.contains(document.activeElement) || !plot) (plot ? same ?? fields.querySelector(".adder") : typed.node).focus();
    changed();
  });
  let plot;
  ignoreSecondClicks(builder);

  function write() {
    typed.set(plotText(plot));
    draw();
    remember();
    changed();
  }

  function draw() {
    picture.replaceChildren(bodePicture(plotAsRead(part, typed.text()) ?? plotIn(part, typed.text()) ?? plot, addCorner));
  }

  function field(words, label, name, entry, attributes) {
    entry.input = textInput(`${part.label}: ${label}`, entry.number, (value) => {
      // A unit that is typed in the field takes the place of the one beside it.
      const [, number = value, unit] = value.match(/^(.*[\d.)]) *([A-Za-z]{2,}(?:\/[A-Za-z]+)?) *$/) ?? [];
      const isUnit = unit && unit !== "pi" && isPlotUnit(part, name, unit);
      Object.assign(entry, isUnit ? { number, unit } : { number: value, unit: usual });
      beside.textContent = entry.unit || "(no unit)";
      write();
    }, attributes);
    const usual = entry.unit;
    const beside = element("span", { class: "unit" }, usual || "(no unit)");
    return element("label", {}, element("span", {}, words), entry.input, beside);
  }

  function row(entries, ...children) {
    const slot = faultSlot();
    for (const entry of entries) entry.slot = slot;
    return element("div", { class: "bode-row" }, ...children, slot);
  }

  function showFields() {
    const rows = plot.corners.map((corner, place) => row([corner, plot.slopes[place + 1]],
      field("Corner at", `corner ${place + 1}`, "corners", corner),
      field("Slope after it", `slope after corner ${place + 1}`, "slopes", plot.slopes[place + 1], { placeholder: "unchanged" }),
      button("✕", () => removeCorner(place), { "aria-label": `${part.label}: remove corner ${place + 1}` })));
    fields.replaceChildren(
      row([plot.gain[0], plot.slopes[0]],
        field("First line at 1 rad/s", "gain of the first line at 1 rad/s", "gain", plot.gain[0]),
        field("Its slope", "slope of the first line", "slopes", plot.slopes[0])),
      ...rows,
      element("div", { class: "buttons" }, button("Add a corner", () => addCorner(), { class: "adder" }),
        element("span", { class: "how" }, "or click on the axes, and then type its exact frequency.")),
    );
  }

  function addCorner(frequency) {
    const later = plot.corners.findIndex((corner) => plainValue(corner) > frequency);
    const place = later < 0 ? plot.corners.length : later;
    plot.corners.splice(place, 0, { ...blankEntry("corners"), number: String(frequency ?? "") });
    plot.slopes.splice(place + 1, 0, blankEntry("slopes"));
    showFields();
    const input = fields.children[place + 1].querySelector("input");
    input.focus();
    input.select();
    write();
  }

  function removeCorner(place) {
    plot.corners.splice(place, 1);
    plot.slopes.splice(place + 1, 1);
    showFields();
    fields.querySelector(".adder").focus();
    write();
  }

  function rebuild() {
    plot = plotIn(part, typed.text());
    unshown.hidden = Boolean(plot);
    // It keeps its place while it is out of use, or the text would jump about as it is typed.
    builder.inert = !plot;
    if (!plot) return;
    showFields();
    draw();
  }

  rebuild();
  const caption = element("div", { class: "how" }, "Your answer as text, which you may also type.");
  node.append(builder, caption, byId(`how-${part.label}`), typed.node, unshown);
  return { node, area: typed.area, faults: (probe) => (plot ? plotFaults(plot, probe) : countFaults(probe(handedIn(typed.text())))) };
}
