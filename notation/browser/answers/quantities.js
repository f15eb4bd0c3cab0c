// notation/quantities.py: a number and its unit.

const [REAL, COMPLEX] = [new Vocabulary(), new Vocabulary([], [], true)];

function quantityText({ number, unit }) {
  return unit.length ? `${textWithin(number, ["sum"])} ${unitText(unit)}` : toText(number);
}

function quantityLatex({ number, unit }) {
  return unit.length ? `${latexWithin(number, ["sum"])}\\ ${unitLatex(unit)}` : toLatex(number);
}

// The number may be complex. With a sign, ± is read as that sign.
function quantityOf(whole, sign = "") {
  const plain = shared.quantities.PLAIN.fullmatch(whole.text);
  if (plain && !plain[2]) return { number: numberOf(plain[1]), unit: [] }; // even before a full stop
  const bare = unwrapped(whole, "{(");
  const mixed = shared.quantities.MIXED_NUMBER.search(bare.text);
  if (mixed) throw bare.part(mixed.index).refusal("mixed number");
  const passage = plainNumbers(bare.text.startsWith("~") ? bare.part(1) : bare);
  const end = endOfNumber(passage.text);
  if (!end && passage.has(FAULT)) throw strayCharacter(passage.source, passage.start + passage.text.indexOf(FAULT));
  if (!end) throw passage.refusal("no number");
  const number = parseExpression(passage.part(0, end), sign ? COMPLEX : REAL, sign);
  const unit = passage.part(end);
  return { number, unit: unitOf(unit.text.startsWith("*") ? unit.part(1) : unit) };
}

// The end of the longest start of the text that is made of numbers, with no bracket open.
function endOfNumber(text) {
  let [end, index, depth, inAngle] = [0, 0, 0, false];
  for (let piece; (piece = shared.quantities.PIECE.match(text, index));) {
    const [, per, value, opening, closing, polar, inner] = piece;
    if (per || (inner && depth <= 0 && (inner === "," || !inAngle))) break;
    if (inner && /[([{]$/.test(text.slice(0, index).trimEnd())) break;
    inAngle = Boolean(polar) || (inAngle && !inner);
    depth += Boolean(opening) - Boolean(closing);
    index = endOf(piece);
    if (depth <= 0 && (value || closing || inner)) end = index;
  }
  return end;
}

// The passage with points for decimal commas, no commas between thousands, * for x, ∠ for <.
function plainNumbers(passage) {
  const { source, start } = passage;
  const letters = [...shared.quantities.ASCII_ANGLE.sub("∠", shared.quantities.TIMES_TEN.sub("*", passage.text))];
  for (const match of shared.quantities.COMMA_NUMBER.all(passage.text)) {
    const commas = COMMA.all(match[0]).map((comma) => match.index + comma.index);
    const grouped = shared.quantities.THOUSANDS.fullmatch(match[0]);
    const decimal = commas.length === 1 && !match[0].includes(".");
    if (grouped && decimal) source.noteTossUp(start + commas[0]);
    if (!grouped && !decimal) throw passage.part(match.index).refusal("number", match[0].slice(0, 20));
    for (const index of commas) letters[index] = grouped ? "" : ".";
  }
  const text = letters.join("");
  if (text === passage.text) return passage;
  const kept = source.positions.slice(0, passage.end).filter((_, index) => index < start || letters[index - start]);
  const plain = new Source(source.typed, source.text.slice(0, start) + text, kept, source.faults, source.latex, source.tossUps);
  return new Passage(plain, start, start + text.length);
}
