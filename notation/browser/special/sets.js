// notation/special/sets.py: the members of a set. One with ± is a pair, and one may be repeated.

// Each member as often as it counts, with the sign that its ± is to have.
function signedMembers(passage) {
  let pieces = membersIn(passage).filter((piece, _, all) => !isIndex(piece, all));
  const isLabelled = pieces.every((piece) => piece.has("="));
  if (pieces.length === 1) pieces = membersIn(lastMember(pieces[0]));
  if (!pieces.length) throw passage.refusal("empty");
  const counted = pieces.map((piece) => countedMember(lastMember(piece), isLabelled));
  const typed = counted.map(([body]) => body.text.replaceAll(" ", ""));
  return counted.flatMap(([member, times], place) => {
    // A program prints the conjugate of 1+2j as 1+-2j.
    const body = typed.includes(shared.sets.EITHER_SIGN.sub("+", typed[place])) ? member : withEitherSign(member);
    const signed = [...(/[±∓]/.test(body.text) ? "+-" : "+")].map((sign) => [body, sign]);
    const isSpeltOut = typed.filter((text) => text === typed[place]).length > 1;
    return Array(isSpeltOut ? 1 : times).fill(signed).flat();
  });
}

// Where semicolons part the members, a comma between digits is a decimal one.
function membersIn(whole) {
  const passage = unwrapped(whole, "{[(");
  const decimalCommas = rstrip(passage.text, ";").includes(";") && !passage.has("=");
  return decimalCommas ? linesOf(passage, { continued: false }) : listed(passage);
}

// The s1 of "s1,2 = ...", which the comma has cut off.
function isIndex(piece, pieces) {
  return isLabel(piece) && pieces.some((other) => other.start === piece.end + 1 && /^[0-9] ?=/.test(other.text));
}

// The member without a remark such as "twice", and how often it counts.
function countedMember(body, isLabelled) {
  const said = shared.sets.REPEATED.search(body.text);
  if (said) return [body.part(0, said.index), said[1] ? shared.patterns.REPEATS[said[1].toLowerCase()] : Number(said[2] || said[3])];
  const labels = shared.sets.INDICES.search(body.source.text.slice(0, body.start).slice(-80));
  if (!labels || !isLabelled || /[±∓]/.test(body.text) || shared.sets.EITHER_SIGN.search(body.text)) return [body, 1];
  return [body, distinct(labels[0].match(/[0-9]/g)).length];
}

// The member with ± for +-, and every other character in its place.
function withEitherSign({ source, start, end, text: typed }) {
  let { text } = source;
  for (const sign of shared.sets.EITHER_SIGN.all(typed)) {
    text = text.slice(0, start + sign.index) + (sign[0][0] === "-" ? "∓" : "±").padEnd(sign[0].length) + text.slice(start + endOf(sign));
  }
  return new Passage(new Source(source.typed, text, source.positions, source.faults, source.latex, source.tossUps), start, end);
}
