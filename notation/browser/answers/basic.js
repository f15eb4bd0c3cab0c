// notation/answers.py: formulas, equations, matrices, quantities, sets and counts.
// A reader gives the `text` of its reading, lines of `latex`, and the `faults` of lines left out.

const treeReading = (tree) => ({ text: toText(tree), latex: [toLatex(tree)] });
const equationReading = (sides) => ({ text: sides.map(toText).join(" = "), latex: [sides.map(toLatex).join(" = ")] });

// The lines that can be read, as one reading. `read` gives a list of readings for each.
function readEach(passage, lines, read, faults = []) {
  const readings = keepingFaults(lines, faults, read).flat();
  if (!readings.length) throw faults[0] ?? passage.refusal("empty");
  return { ...joined(readings), faults };
}

function keepingFaults(items, faults, read) {
  return items.flatMap((item) => attempt(() => [read(item)], (fault) => {
    faults.push(fault);
    return [];
  }));
}

function joined(readings) {
  return { text: readings.map(({ text }) => text).join("; "), latex: readings.flatMap(({ latex }) => latex), value: readings.at(-1)?.value };
}

function readExpression(passage, form) {
  if (form.inequality) return readRegion(passage, form.vocabulary);
  const line = onlyLine(passage);
  const infinite = infinityIn(lastMember(line), form, false);
  if (infinite) return infinite;
  const last = parseExpression(lastMember(line), form.vocabulary);
  const [first, ...others] = split(line, EQUALS);
  // The grader compares the first member with the last, so its toss-ups count too.
  if (others.length && first.text && !isLabel(first)) attempt(() => parseExpression(first, form.vocabulary));
  return treeReading(last);
}

function readEquations(passage, form) {
  return readEach(passage, statedLines(passage), (line) => parseEquations(line, form.vocabulary).map(equationReading));
}

function readMatrix(passage, form) {
  return treeReading(parseMatrix(lastMember(onlyLine(passage)), form.vocabulary, Boolean(form.column)));
}

const listReading = (entries) => ({ text: listText(entries), latex: [`\\left[${entries.map(toLatex).join(",\\ ")}\\right]`] });

function readVector(passage, form) {
  const body = lastMember(passage.part(0, rstrip(passage.text, ";.").length));
  const pieces = body.has(":") ? split(body, COLON) : listed(body);
  if (pieces.length > 1) return listReading(pieces.map((piece) => parseExpression(piece, form.vocabulary)));
  const matrix = parseMatrix(body, form.vocabulary, true);
  if (!isVector(matrix)) throw body.refusal("no vector");
  return listReading(matrix.parts);
}

// The infinite value that is typed, if the part may have one.
function infinityIn(body, form, withUnit = true) {
  if (form.margin && shared.answers.NO_MARGIN.fullmatch(body.text)) return { text: "inf", latex: ["\\infty"] };
  const found = form.infinite && shared.answers.INFINITE.match(body.text, 0);
  if (!found) return null;
  const [sign, unit] = [found[1] === "-" ? "-" : "", unitOf(body.part(endOf(found)))];
  const [text, latex] = withUnit && unit.length ? [` ${unitText(unit)}`, `\\ ${unitLatex(unit)}`] : ["", ""];
  return { text: `${sign}inf${text}`, latex: [`${sign}\\infty${latex}`] };
}

function readQuantity(passage, form) {
  const body = lastMember(onlyLine(passage));
  const infinite = infinityIn(body, form);
  if (infinite) return infinite;
  for (const factor of pattern("[0-9] ?\\* ?([A-Za-z]+)").all(body.text)) {
    if (form.vocabulary.has(factor[1]) && !body.text.slice(0, factor.index).includes(" ")) {
      throw body.part(factor.indices[1][0]).refusal("symbol", factor[1]);
    }
  }
  return quantityReading(quantityOf(body), body, form);
}

function quantityReading({ number, unit }, passage, form) {
  const lacksUnit = !unit.length && !form.unit && /[^-0.]/.test(quantityText({ number, unit }));
  if (lacksUnit && form.needs_unit) throw passage.source.refusal(passage.end, "no unit");
  const quantity = { number, unit: !unit.length && form.unit ? unitOf(passageOf(form.unit)) : unit };
  return { text: quantityText(quantity), latex: [quantityLatex(quantity)], value: unit.length ? { unit: unitText(unit), dimensions: dimensionsOf(unit) } : null };
}

function readSet(passage, form) {
  const signed = signedMembers(passage);
  if (!form.numbers) {
    const names = new Vocabulary(form.vocabulary.symbols, form.vocabulary.varying, true);
    return joined(signed.map(([body, sign]) => treeReading(parseExpression(body, names, sign))));
  }
  const given = signed.map(([body, sign]) => quantityOf(body, sign));
  return joined(given.map(({ number, unit }, place) =>
    quantityReading({ number, unit: unit.length ? unit : given.at(-1).unit }, signed[place][0], form)));
}

function readCount(passage) {
  let body = unwrapped(lastMember(onlyLine(passage)));
  const noun = shared.answers.COUNTED.search(body.text);
  if (noun) body = body.part(0, noun.index);
  const word = body.text.toLowerCase().replaceAll("none", "zero");
  const count = shared.unitTable.NUMBER_WORDS.indexOf(word);
  if (count >= 0) return treeReading(numberOf(String(count)));
  if (/[A-Za-zΑ-ω]/.test(word)) throw body.refusal("no count");
  return treeReading(parseExpression(body, REAL));
}
