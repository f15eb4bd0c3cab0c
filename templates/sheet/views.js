// An answer is its text. Arrows, grids, blanks and choices are views of that text. A view has:
//   cut(part, text)            a model of the text, spelt as it was typed; or null
//   join(part, model, spell)   the text of a model
//   fields(model)              what can be typed in, each with its `value`
//   faults(part, model, probe) what is unreadable or unfinished, each with its `fields`
//   editor(part, model, changed, memory)  a `node`; it gives each field its `input` and its `slot`
// It may have `agrees`, `meaning` and `spelt`, which `modelIn` explains.

const UNFILLED = "?";
const isGiven = ({ value }) => Boolean(value) && value !== UNFILLED;
const range = (count) => [...Array(count).keys()];
const oneLine = (typed) => tidied(`.${typed}`).slice(1).replace(/\s*\n\s*/g, " ").trim();

// A field that would run into its neighbours is put in these quotes, which no reader accepts.
const QUOTED = /«(?:[^»\n]|»»)*»/g;
const quoted = (value) => `«${value.replaceAll("»", "»»")}»`;
const spelling = (field) => (field.isQuoted ? quoted(field.value) : field.value);

function fieldOf(piece) {
  const isQuoted = piece.match(QUOTED)?.[0] === piece;
  return { value: isQuoted ? piece.slice(1, -1).replaceAll("»»", "»") : piece, isQuoted };
}

// The text with whatever brackets or quotes enclose blotted out. An open bracket encloses nothing.
function outline(text) {
  const letters = text.replace(QUOTED, (whole) => "\0".repeat(whole.length)).split("");
  const open = [];
  letters.forEach((letter, place) => {
    if ("([{".includes(letter)) open.push(place);
    else if (")]}".includes(letter) && open.length) letters.fill("\0", open.pop() + 1, place);
  });
  return letters.join("");
}

// The place of the first bracket that has no partner, or -1.
function loneBracket(text) {
  const open = [];
  for (const { 0: bracket, index } of text.matchAll(/[()[\]{}]/g)) {
    if ("([{".includes(bracket)) open.push(index);
    else if (text[open.pop()] !== "([{"[")]}".indexOf(bracket)]) return index;
  }
  return open[0] ?? -1;
}

// The pieces between the separators that nothing encloses. `parts` is shown what follows each.
function cutAt(text, separator, parts = () => true) {
  const ends = [...outline(text).matchAll(separator)].map((found) => [found.index, found.index + found[0].length]);
  const cuts = [[0, 0], ...ends.filter(([, end]) => parts(text.slice(end).trimStart())), [text.length]];
  return cuts.slice(1).map(([end], place) => text.slice(cuts[place][1], end).trim());
}

const statementsOf = (text, separator, starts) => text.split("\n").flatMap((line) => cutAt(line, separator, starts)).filter(Boolean);

// Round brackets keep the spaces in a field from parting it in two. `needs` says when.
const wrapped = (text, needs) => (!fieldOf(text).isQuoted && needs(text) ? `(${text})` : text);
const unwrapped = (text, needs) => (/^\(\0*\)$/.test(outline(text)) && needs(text.slice(1, -1)) ? text.slice(1, -1) : text);

const isClean = (reading) => Boolean(reading?.readAs) && !reading.error;

// The model that holds all of a text with the same meaning, or null. The text is cut up as it
// stands if possible, and else its reading is, in the view's own spelling (`spelt`). The fields
// must be those that the reader found (`agrees`), and must say the same (`meaning`).
function modelIn(view, part, text) {
  const reading = readAnswer(part.form, handedIn(text));
  const asTyped = view.cut(part, text);
  if (!isClean(reading)) return asTyped;
  const meaning = (read) => JSON.stringify(view.meaning?.(part, read) ?? cutAt(read.readAs, /;/g).sort());
  const saysTheSame = (other) => {
    const read = other === text ? reading : readAnswer(part.form, handedIn(other));
    return isClean(read) && meaning(read) === meaning(reading);
  };
  const holds = (model) => model && (view.agrees?.(part, model, reading) ?? true) && saysTheSame(view.join(part, model, spelling));
  if (holds(asTyped)) return asTyped;
  if (reading.tossUps.length || hasComment(text)) return null;
  // Words that the reader passes over would be lost.
  const remarks = [...text.matchAll(/\([^()]*[a-z]{4}[^()]*\)|[a-z]{4,}[ \d]*:?/gi)].filter(([words]) => !/^states?\b/i.test(words));
  if (remarks.some(({ 0: words, index }) => saysTheSame(text.slice(0, index) + text.slice(index + words.length)))) return null;
  const asRead = view.cut(part, view.spelt?.(part, reading.readAs) ?? reading.readAs);
  return holds(asRead) ? asRead : null;
}

const hasComment = (text) => /(?:^|\s)#| % \S/.test(text);

// The text from which this very model is built again, with no more quotes than that takes.
function textOf(view, part, model) {
  const inQuotes = (spell) => (field) => quoted(spell(field));
  function survives(spell, value = (field) => field.value) {
    const back = modelIn(view, part, view.join(part, model, spell));
    return back && view.join(part, back, inQuotes((field) => field.value)) === view.join(part, model, inQuotes(value));
  }
  function survivesAlone(field) {
    const alone = (other) => (other === field ? other.value : "1");
    return survives(alone, alone);
  }
  const fields = view.fields(model);
  const reasons = [
    () => false,
    (field) => isGiven(field) && !/^[\d.]+$/.test(field.value) && !survivesAlone(field),
    (field) => field.isQuoted || loneBracket(field.value) >= 0 || /[«»]/.test(field.value),
    (field) => field.isQuoted || /[,;:=]/.test(field.value),
    isGiven,
  ];
  for (const needsQuotes of reasons) {
    for (const field of fields) field.isQuoted = needsQuotes(field);
    if (survives(spelling)) break;
  }
  return view.join(part, model, spelling);
}

function fieldInput(label, field, changed, attributes) {
  field.input = textInput(label, field.value, (typed) => {
    field.value = oneLine(typed);
    changed();
  }, attributes);
  return field.input;
}

// Where the message about a field appears.
const faultSlot = () => element("div", { class: "faults", role: "status" });
