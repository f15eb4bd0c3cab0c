// The file that is handed in: the typed sheet, with each answer's reading in a comment.

const INDENT = "    ";
// Where dashpot's own comments begin: a reading, and those of the text sheet and of a key.
const OUR_COMMENT = /^#(?:= | \([\d.]+ points?\)| Problem \d+\b| Part \d+[a-z]+ \(| \S+, [\d.]+ points?$)/;

const indented = (typed) => typed.replace(/^(?=.)/gm, INDENT);
const asciiJson = (value) => JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

function sheetText(sheet, student, answers) {
  const lines = [`# ${sheet.title.replace(/\s+/g, " ")}`, `student: ${student}`, `assignment: ${sheet.assignment}`];
  if (sheet.version) lines.push(`version: ${sheet.version}`);
  for (const { label, text, reading } of answers) {
    lines.push("", followsItsLabel(text) ? `${label}: ${text}`.trimEnd() : `${label}:\n${indented(text)}`);
    if (reading) lines.push(`#= ${label}: ${asciiJson(reading.error ? null : reading.readAs)}`);
  }
  return `${lines.join("\n")}\n`;
}

// Notepad saves in any of these.
function decoded(buffer) {
  const [first, second] = new Uint8Array(buffer);
  const wide = (first === 0xff && second === 0xfe) || second === 0 ? "utf-16le" : (first === 0xfe && second === 0xff) || first === 0 ? "utf-16be" : "";
  try {
    return new TextDecoder(wide || "utf-8", { fatal: !wide }).decode(buffer);
  } catch {
    return new TextDecoder("windows-1252").decode(buffer);
  }
}

// The headers, and the text under each label. The text sheet's `x_1 = ` is no text.
function parseSheetText(text) {
  const [headers, entries] = [new Map(), []];
  let [entry, isOurs] = [{ lines: [] }, false];
  for (const line of tidied(text).split("\n")) {
    const [header, labelled] = [line.match(HEADER_LINE), line.match(LABEL_LINE)];
    isOurs = OUR_COMMENT.test(line) || (isOurs && line.startsWith("#"));
    // What the sheet has indented belongs to its answer, whatever it looks like.
    if (entry.isIndented && (!line || line.startsWith(INDENT))) entry.lines.push(line);
    else if (header) headers.set(/^(?:student|id)/i.test(header[1]) ? "student" : header[1].toLowerCase(), header[2].trim());
    else if (labelled) entries.push((entry = { label: labelled[1] + labelled[2].toLowerCase(), lines: [labelled[3].trim()], isIndented: !labelled[3] }));
    else if (!isOurs) Object.assign(entry, { isIndented: false }).lines.push(line);
  }
  const [answers, isFromTheSheet] = [new Map(), /^#= /m.test(text)];
  for (const { label, lines, isIndented } of entries) {
    while (!isIndented && lines.length > 1 && BETWEEN_ANSWERS.test(lines.at(-1).trim())) lines.pop();
    const isTemplate = !isFromTheSheet && !lines.some(isComment) && !hasSubstance(lines.join("\n"));
    if (!isTemplate && dedented(lines)) answers.set(label, [answers.get(label), dedented(lines)].filter(Boolean).join("\n"));
  }
  return { headers, answers };
}

function download(name, text) {
  const address = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  element("a", { href: address, download: name.replace(/[^\p{L}\p{N}.@-]+/gu, "_") }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60000);
}
