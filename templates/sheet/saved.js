// The file that is handed in: the typed sheet, with each answer's reading in a comment.

const LABEL_LINE = /^\s*(\d{1,3}[a-z]{1,2})\s*:(.*)$/i;
const HEADER_LINE = /^\s*(student|id|assignment|version|name)\s*:(.*)$/i;
const isComment = (line) => line.trimStart().startsWith("#");

// What the grader gets of an answer once it has been through the file.
function handedIn(text) {
  const lines = text.replaceAll("\u00a0", " ").split(/\r\n?|\n/).filter((line) => !isComment(line));
  return lines.map((line) => line.trimEnd()).join("\n").replace(/^\n+/, "").trimEnd();
}

function misleadingLine(text) {
  return text.split("\n").find((line) => LABEL_LINE.test(line) || HEADER_LINE.test(line));
}

function sheetText(sheet, student, answers) {
  const lines = [`# ${sheet.title.replace(/\s+/g, " ")}`, `student: ${student}`, `assignment: ${sheet.assignment}`];
  if (sheet.version) lines.push(`version: ${sheet.version}`);
  for (const { label, typed, reading } of answers) {
    lines.push("", typed.includes("\n") ? `${label}:\n${typed}` : `${label}: ${typed.trim()}`.trimEnd());
    if (reading) lines.push(`#= ${label}: ${JSON.stringify(reading.error ? null : reading.readAs)}`);
  }
  return `${lines.join("\n")}\n`;
}

function parseSheetText(text) {
  const headers = new Map();
  const answers = new Map();
  let current = [];
  for (const line of text.replace(/^\ufeff/, "").split(/\r\n?|\n/).filter((each) => !isComment(each))) {
    const [header, labelled] = [line.match(HEADER_LINE), line.match(LABEL_LINE)];
    if (header) headers.set(header[1].toLowerCase(), header[2].trim());
    else if (labelled) answers.set(labelled[1].toLowerCase(), (current = [labelled[2].trim()]));
    else current.push(line);
  }
  return { headers, answers: new Map([...answers].map(([label, lines]) => [label, handedIn(lines.join("\n"))])) };
}

function download(name, text) {
  const address = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  element("a", { href: address, download: name.replace(/[^\p{L}\p{N}.@-]+/gu, "_") }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60000);
}
