// How an answer is read, or why it cannot be.

const AROUND_A_FAULT = 24; // characters shown on each side of it

// These follow classroom/intake/typed.py and classroom/plain_text.py, which read the saved file.
const LABEL_LINE = /^\s*(?:[-*•]\s+)?\**(?:(?:q|question|part|problem)\.? ?)?\(?(\d{1,3})[ .]?\(?([a-z]{1,2})\)?\.?\s*[:：](.*)$/i;
const HEADER_LINE = /^\s*(student(?:[ _-]?(?:id|number|no\.?))?|id|assignment|version|name)\s*[:：](.*)$/i;
const BETWEEN_ANSWERS = /^(?:|[-=_*—]{3,}|(?:problem|question) \d{1,3}[.:]?(?: [A-Za-z ,:'-]{8,})?)$/i;
const isComment = (line) => line.trimStart().startsWith("#");
const followsItsLabel = (text) => !text.includes("\n") && !isComment(text);

// Without what a paste brings along unseen, so that reading the file changes nothing more.
function tidied(text) {
  const plain = text
    .replace(/\r*\n|[\r\v\f\x85\u2028\u2029]/g, "\n")
    .replace(/[^\P{Cc}\n\t]|[\p{Cs}\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/gu, "")
    .normalize("NFC")
    .replaceAll("\u00a0", " ");
  return dedented(plain.split("\n").map((line) => line.trimEnd()).filter((line) => !/^```\w*$/.test(line)));
}

function dedented(lines) {
  const [first = "", ...others] = lines.filter(Boolean).map((line) => line.match(/^[ \t]*/)[0]);
  let margin = first;
  for (const indent of others) while (!indent.startsWith(margin)) margin = margin.slice(0, -1);
  return lines.map((line) => line.slice(margin.length)).join("\n").replace(/^\n+/, "").trimEnd();
}

// What the grader gets of an answer once it has been through the file.
function handedIn(typed) {
  if (followsItsLabel(typed)) return typed.trim();
  const lines = typed.split("\n").filter((line) => !isComment(line));
  while (lines.length && BETWEEN_ANSWERS.test(lines.at(-1).trim())) lines.pop();
  return dedented(lines);
}

// Whether there is more to a text than comments, question marks and names that wait for a value.
const hasSubstance = (text) => handedIn(text).split("\n").some((line) => !/^\s*(?:[\p{L}_][^\s=:]* *[=:])?[\s?]*$/u.test(line));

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

// A fault has a `title` and a `reason`. It may have a `place` in words, the `fields` that it is
// in, and a `text` with the `position` to mark. `unfinished` says that something is only missing.
const unreadable = (reason) => ({ title: "Cannot be read: ", reason });
const unfinished = (reason) => ({ title: "Not filled in: ", reason, unfinished: true });

function faultIn(typed, reading) {
  const misleading = !followsItsLabel(typed) && typed.split("\n").find((line) => LABEL_LINE.test(line) || HEADER_LINE.test(line));
  if (misleading) return unreadable(`the line \`${misleading.trim().slice(0, 30)}\` would be taken for a label. Remove what stands before its colon.`);
  const text = [...handedIn(typed)];
  if (reading?.error) return { title: "Cannot be read: ", text, ...reading.error };
  const [position] = reading?.tossUps ?? [];
  if (position === undefined) return null;
  const reason = text[position] === ","
    ? "leave out a comma between thousands, and type decimals with a point."
    : "add brackets or `*`, as in `a/(2b)` or `(a/2)*b`, and `sin(x^2)` or `sin(x)^2`.";
  return { title: "Can be read in two ways: ", reason, text, position };
}

// The fault of one field, which is read between texts that have none.
function faultInField(probe, before, { value }, after = "") {
  const text = before + value + after;
  const fault = faultIn(text, probe(text));
  if (!fault?.text) return fault;
  return { ...fault, text: [...value], position: Math.min(Math.max(fault.position - [...before].length, 0), [...value].length) };
}

// The fault of a field that holds one entry of a list, if it would spoil the list.
function faultOfEntry({ value }) {
  const marked = (reason, index) => ({ ...unreadable(reason), text: [...value], position: [...value.slice(0, index)].length });
  const [lone, mark] = [loneBracket(value), outline(value).search(/[,;]/)];
  if (lone >= 0) return marked(`\`${value[lone]}\` ${"([{".includes(value[lone]) ? "is never closed" : "closes nothing"}. Give each bracket its partner.`, lone);
  return mark < 0 ? null : marked(`\`${value[mark]}\` cannot stand here. Give one value, and type decimals with a point.`, mark);
}

function faultNode({ title, reason, place, text, position, unfinished: isUnfinished }) {
  const words = reason.split("`").map((piece, index) => (index % 2 ? element("code", {}, piece) : piece));
  const heading = element("strong", {}, place ? `${place}. ${title}` : title);
  return element("div", { class: isUnfinished ? "fault unfinished" : "fault" }, heading, ...words, ...(text ? [excerpt(text, position)] : []));
}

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
