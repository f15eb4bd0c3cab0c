// The file that is handed in: the typed sheet, with each answer's reading in a comment.

// These follow classroom/intake/typed.py and classroom/plain_text.py, which read the file.
const LABEL_LINE = /^\s*(?:[-*•]\s+)?\**(?:(?:q|question|part|problem)\.? ?)?\(?(\d{1,3})[ .]?\(?([a-z]{1,2})\)?\.?\s*[:：](.*)$/i;
const HEADER_LINE = /^\s*(student(?:[ _-]?(?:id|number|no\.?))?|id|assignment|version|name)\s*[:：](.*)$/i;
const BETWEEN_ANSWERS = /^(?:|[-=_*—]{3,}|(?:problem|question) \d{1,3}[.:]?(?: [A-Za-z ,:'-]{8,})?)$/i;
const isComment = (line) => line.trimStart().startsWith("#");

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
  if (!typed.includes("\n")) return typed.trim(); // it follows the part's own label
  const lines = typed.split("\n").filter((line) => !isComment(line));
  while (lines.length && BETWEEN_ANSWERS.test(lines.at(-1).trim())) lines.pop();
  return dedented(lines);
}

function misleadingLine(typed) {
  if (!typed.includes("\n")) return undefined; // it follows the part's own label
  return typed.split("\n").find((line) => LABEL_LINE.test(line) || HEADER_LINE.test(line));
}

const indented = (typed) => typed.replace(/^(?=.)/gm, "    ");
const asciiJson = (value) => JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

function sheetText(sheet, student, answers) {
  const lines = [`# ${sheet.title.replace(/\s+/g, " ")}`, `student: ${student}`, `assignment: ${sheet.assignment}`];
  if (sheet.version) lines.push(`version: ${sheet.version}`);
  for (const { label, typed, reading } of answers) {
    lines.push("", typed.includes("\n") ? `${label}:\n${indented(typed)}` : `${label}: ${typed}`.trimEnd());
    if (reading) lines.push(`#= ${label}: ${asciiJson(reading.error ? null : reading.readAs)}`);
  }
  return `${lines.join("\n")}\n`;
}

function parseSheetText(text) {
  const headers = new Map();
  const answers = new Map();
  let current = [];
  for (const line of tidied(text).split("\n").filter((each) => !each.startsWith("#"))) {
    const [header, labelled] = [line.match(HEADER_LINE), line.match(LABEL_LINE)];
    if (header) headers.set(header[1].toLowerCase(), header[2].trim());
    else if (labelled) answers.set(labelled[1] + labelled[2].toLowerCase(), (current = [labelled[3].trim()]));
    else current.push(line);
  }
  return { headers, answers: new Map([...answers].map(([label, lines]) => [label, dedented(lines)])) };
}

function download(name, text) {
  const address = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  element("a", { href: address, download: name.replace(/[^\p{L}\p{N}.@-]+/gu, "_") }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60000);
}
