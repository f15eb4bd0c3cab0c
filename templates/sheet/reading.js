// How an answer is read, or why it cannot be.

const AROUND_A_FAULT = 24; // characters shown on each side of it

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

// The size of one arrow, for its label in the diagram.
function readAlone(part, size) {
  const reading = readAnswer({ ...part.form, kind: "forces" }, size);
  return reading?.latex.length === 1 && !reading.error ? typeset(reading.latex[0]) : size.slice(0, 18);
}

function faultIn(typed, reading) {
  const misleading = misleadingLine(typed);
  if (misleading) {
    const reason = `the line \`${misleading.trim().slice(0, 30)}\` would be taken for a label. Remove what stands before its colon.`;
    return { title: "Cannot be read: ", reason };
  }
  const text = [...handedIn(typed)];
  if (reading?.error && /^(corners|slopes) = \[[^\]]*\?/m.test(typed)) {
    const reason = "the plot lacks a value where the `?` stands. Fill in the empty field, or remove its corner.";
    return { title: "Not filled in: ", reason, text, position: text.indexOf("?") };
  }
  if (reading?.error) return { title: "Cannot be read: ", text, ...reading.error };
  const [position] = reading?.tossUps ?? [];
  if (position === undefined) return null;
  const reason = text[position] === ","
    ? "leave out a comma between thousands, and type decimals with a point."
    : "add brackets or `*`, as in `a/(2b)` or `(a/2)*b`, and `sin(x^2)` or `sin(x)^2`.";
  return { title: "Can be read in two ways: ", reason, text, position };
}

function faultNode({ title, reason, text, position }) {
  const words = reason.split("`").map((piece, place) => (place % 2 ? element("code", {}, piece) : piece));
  return element("div", { class: "fault" }, element("strong", {}, title), ...words, ...(text ? [excerpt(text, position)] : []));
}

// A grid or a list of arrows has no line 2, character 14 to look for, so the place is shown.
function excerpt(text, position) {
  const before = text.slice(0, position).join("").split("\n").at(-1);
  const [marked = " ", ...after] = text.slice(position).join("").split("\n")[0];
  return element("code", { class: "excerpt" },
    before.length > AROUND_A_FAULT ? `…${[...before].slice(-AROUND_A_FAULT).join("")}` : before,
    element("mark", {}, marked),
    after.slice(0, AROUND_A_FAULT).join("") + (after.length > AROUND_A_FAULT ? "…" : ""));
}

function readingNodes(part, reading) {
  if (!reading?.readAs) return [];
  const lines = reading.latex.length ? reading.latex.map(typesetLine) : [reading.readAs];
  return [element("div", {},
    element("div", { class: "caption" }, reading.error ? "The rest is read as" : "Read as"),
    element("div", { class: part.kind === "blocks" && part.names.length ? "lines short" : "lines", tabindex: "0" }, ...lines))];
}
