// notation/pieces.py: an answer as its lines, and a line as the members of a chain.

const [EQUALS, COLON, COMMA, PLUS, MINUS] = ["=", ":", ",", "\\+", "-"].map((sign) => pattern(sign));

// The outermost pairs of brackets. One that is never closed encloses nothing.
function enclosures(text) {
  const [pairs, openOnes] = [[], []];
  for (const match of shared.pieces.MARK.all(text)) {
    if (match[0] in BRACKETS) openOnes.push(match.index);
    else if (openOnes.length) {
      const start = openOnes.pop();
      while (pairs.length && pairs.at(-1)[0] > start) pairs.pop();
      pairs.push([start, match.index]);
    }
  }
  return pairs;
}

// The parts between the separators that no bracket encloses, the empty ones too.
function split(passage, separator) {
  const { text } = passage;
  const found = separator.all(text);
  if (!found.length) return [passage];
  const enclosed = new Uint8Array(text.length);
  for (const [start, end] of enclosures(text)) enclosed.fill(1, start, end);
  const open = found.filter((match) => !enclosed[match.index]).map((match) => [match.index, endOf(match)]);
  const cuts = [[0, 0], ...open, [text.length, 0]];
  if (cuts.length > 2 * LIMITS.lines) throw passage.refusal("many", LIMITS.lines);
  return pairwise(cuts).map(([left, right]) => passage.part(left[1], right[0]));
}

// The passage without the brackets, of these kinds, that enclose all of it.
function unwrapped(passage, openings = "{", layers = 3) {
  const { text } = passage;
  if (!layers || !text || !openings.includes(text[0]) || text.at(-1) !== BRACKETS[text[0]]) return passage;
  const [first] = enclosures(text);
  if (first[0] !== 0 || first[1] !== text.length - 1) return passage;
  return unwrapped(passage.part(1, text.length - 1), openings, layers - 1);
}

// The pieces of an answer. A line that plainly goes on from the last is joined to it.
function linesOf(whole, { commas = true, continued = true } = {}) {
  const passage = whole.has("=") ? unwrapped(whole, "{[(") : whole;
  const found = [];
  for (let piece of split(passage, commas ? shared.pieces.SEPARATOR : shared.pieces.LINE_END)) {
    if (piece.text.endsWith(".") && !piece.text.endsWith("..")) piece = piece.part(0, -1);
    if (!piece.text) continue;
    found.push(found.length && continued && goesOn(found.at(-1), piece) ? found.pop().through(piece) : piece);
  }
  if (found.length > LIMITS.lines) throw passage.refusal("many", LIMITS.lines);
  return found;
}

// The members of a list, in which every comma separates.
const listed = (passage) => split(passage, shared.pieces.ANY_COMMA).filter((piece) => piece.text);

function goesOn(line, following) {
  if (strip(line.source.text.slice(line.end, following.start), " \n")) return false;
  if (following.text[0] === "=") return true;
  return !following.has("=") && ("+-*/=".includes(line.text.at(-1)) || "+-*/".includes(following.text[0]));
}

function withoutHeading(line) {
  const heading = shared.pieces.HEADING.match(line.text);
  return heading && endOf(heading) < line.text.length ? line.part(endOf(heading)) : line;
}

// The lines of a system, without their headings and numbers.
function statedLines(passage) {
  const found = linesOf(passage).flatMap((line) => {
    const parts = split(line, COMMA);
    return parts.every((part) => part.has("=")) ? parts : [line];
  });
  const tag = (place) => `(${place + 1})`;
  if (found.length > 1 && found.every((line, place) => line.text.startsWith(`${tag(place)} `))) {
    return found.map((line, place) => line.part(tag(place).length));
  }
  if (found.length > 1 && found.every((line, place) => line.text.endsWith(` ${tag(place)}`))) {
    return found.map((line, place) => line.part(0, -tag(place).length));
  }
  // The 2. of `2. m x'' = f` numbers only a second line.
  const startsWithFactor = (line, place) => /^[0-9]+\. /.test(line.text) && !line.text.startsWith(`${place + 1}. `);
  return found.map((line, place) => (startsWithFactor(line, place) ? line : withoutHeading(line)));
}

const isLabel = (passage) => Boolean(shared.pieces.LABEL.fullmatch(passage.text));

function onlyLine(passage) {
  const found = linesOf(passage);
  if (!found.length) throw passage.refusal("empty");
  if (found.length > 1) throw found[1].refusal("several");
  return found[0];
}

// What a chain such as T = 2pi/omega = 2.01 s comes to. The rest need not be readable.
function lastMember(line) {
  const earlier = split(line, EQUALS);
  const last = earlier.pop();
  for (const member of earlier) {
    const hedge = shared.pieces.HEDGE.search(member.text);
    if (hedge?.[0] === "or") throw member.part(hedge.index).refusal("hedge", "or");
    if (hedge) throw strayCharacter(line.source, member.start + hedge.index);
    if (shared.pieces.WORDS.search(member.text)) throw member.refusal("words");
    if (shared.pieces.DANGLING.search(member.text)) throw line.source.refusal(member.end, "unfinished");
  }
  if (earlier[0]?.text.startsWith("-") && isLabel(earlier[0].part(1))) throw earlier[0].refusal("no label");
  return last;
}
