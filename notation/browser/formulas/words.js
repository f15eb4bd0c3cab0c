// notation/words.py: a run of letters, such as m1gsinθ, as a problem's names and functions.

const pieceOf = (kind, value, start, end, order = 0, slips = 0) => ({ kind, value, start, end, order, slips });

class Splitter {
  constructor(vocabulary) {
    this.vocabulary = vocabulary;
    this.entries = [];
    for (const name of vocabulary.names) this.learn("name", name, namePattern(name), name);
    for (const [spelling, name] of Object.entries({ ...shared.spellings.FUNCTIONS, ...shared.spellings.MORE_FUNCTIONS })) {
      this.learn("function", name, spelling.replace(/[{}]/g, "\\$&"), spelling);
    }
    for (const [spelling, name] of Object.entries(shared.spellings.CALLED)) {
      if (!vocabulary.has(spelling)) this.learn("called", name, `${spelling}$`, spelling);
    }
    this.imaginary = imaginaryLetter(vocabulary);
    const spare = [["constant", "pi", "pi"], ["constant", "pi", "π"], ["name", "t", "t"]];
    spare.push(...["degrees", "degree", "deg"].map((word) => ["constant", "deg", word]));
    spare.push(...shared.spellings.POLAR.map((word) => ["∠", word, word]));
    if (vocabulary.imaginary) spare.push(["constant", this.imaginary, "i"], ["constant", this.imaginary, "j"]);
    for (const [kind, value, spelling] of spare) {
      if (!vocabulary.has(shared.spellings.IMAGINARY.includes(value) ? spelling : value)) this.learn(kind, value, spelling, spelling);
    }
  }

  learn(kind, value, shape, spelling) {
    const greek = Object.keys(GREEK).filter((name) => spelling.startsWith(name)).map((name) => GREEK[name]);
    const initials = [spelling[0], ...greek].map((letter) => letter.toLowerCase());
    const forgiving = value !== "t" && !shared.spellings.IMAGINARY.includes(value) && spelling !== "π";
    this.entries.push({ kind, value, shape, initials, forgiving });
  }

  // The fixed split, if there is one, and how far the best attempt came.
  split(word, context) {
    const declared = this.vocabulary.names.some((name) => name.toLowerCase() === word.toLowerCase());
    const foreign = word in GREEK && word.length > 3 && !declared
      && !(this.vocabulary.deviations.length && word in shared.spellings.DEVIATIONS);
    if (word === "or" || (foreign && !(context.timed && word in shared.spellings.SPARE_FUNCTIONS))) return [null, 0];
    const exact = this.search(word, context, false);
    if (exact[0]) return exact;
    const [forgiven, reach] = this.search(word, context, true);
    const spare = forgiven ? null : this.search(word, context, true, true)[0];
    return [forgiven ?? (spare?.filter((piece) => piece.spare).length === 1 ? spare : null), reach];
  }

  search(word, context, forgive, spare = false) {
    const tails = new Map([[word.length, []]]);
    const slipsIn = (pieces) => pieces.reduce((count, piece) => count + piece.slips, 0);
    const splitFrom = (start) => {
      if (!tails.has(start)) {
        const all = [...this.pieces(word, start, context, forgive), ...(spare ? this.sparePieces(word, start, context) : [])];
        const pieces = all.filter((piece) => splitFrom(piece.end));
        const found = pieces.map((piece) => [piece, ...splitFrom(piece.end)]);
        tails.set(start, found.sort((first, second) => slipsIn(first) - slipsIn(second))[0]);
      }
      return tails.get(start);
    };
    return [splitFrom(0), Math.max(...[...tails.keys()].filter((start) => start < word.length))];
  }

  pieces(word, start, context, forgive) {
    const number = shared.words.NUMBER.match(word, start);
    if (number) return [pieceOf("number", number[0], start, endOf(number))];
    const pieces = specialPieces(word, start, context, this.vocabulary);
    for (const { kind, value, shape, initials, forgiving } of this.entries) {
      if (!initials.includes(word[start].toLowerCase())) continue;
      const exact = pattern(shape).match(word, start);
      const match = exact ?? (forgive && forgiving && pattern(shape, "i").match(word, start));
      if (!match || (kind === "called" && !context.called)) continue;
      const marks = shared.words.RATE.all(match.slice(1).join("").toLowerCase());
      const order = marks.reduce((count, [mark]) => count + shared.spellings.RATES[mark], 0);
      pieces.push(pieceOf(kind === "called" ? "function" : kind, value, start, endOf(match), order, exact ? 0 : 1));
    }
    const overlong = ({ kind, end }) =>
      kind === "name" && context.latex && Boolean(shared.words.LONG_SUBSCRIPT.search(word.slice(start, end)));
    const misfit = ({ kind, end, value }) => (kind === "function") !== (end < word.length || context.applied)
      && !(this.vocabulary.has(value) && !value.includes("_"));
    return pieces
      .filter((piece) => mayEnd(piece, word, context))
      .sort((first, second) => overlong(first) - overlong(second) || second.end - first.end || misfit(first) - misfit(second));
  }

  sparePieces(word, start, context) {
    const meaning = spareMeaning(word, start, context);
    const name = shared.spellings.SPARE_FUNCTIONS[meaning];
    const letter = meaning === "e" ? pieceOf("euler", "e", start, start + 1) : pieceOf("constant", this.imaginary, start, start + 1);
    const piece = name ? pieceOf("function", name, start, word.length) : letter;
    return meaning && !this.vocabulary.has(speltOut(word.slice(start, piece.end))) ? [{ ...piece, spare: true }] : [];
  }
}

function specialPieces(word, start, context, vocabulary) {
  const pieces = [];
  if (word.slice(start) === "e" && context.raised && !vocabulary.has("e")) pieces.push(pieceOf("euler", "e", start, start + 1));
  for (const spelling of context.leibniz ? ["dt2", "dt3", "dt", "d2", "d3", "d"] : []) {
    if (!word.startsWith(spelling, start)) continue;
    const kind = rstrip(spelling, "23");
    pieces.push(pieceOf(kind, spelling, start, start + spelling.length, Number(spelling.slice(kind.length))));
  }
  for (const [spelling, name] of vocabulary.deviations.length ? Object.entries(shared.spellings.DEVIATIONS) : []) {
    const isTaken = vocabulary.has(name) || (name === "d" && context.leibniz);
    if (word.startsWith(spelling, start) && !isTaken) pieces.push(pieceOf("δ", spelling, start, start + spelling.length));
  }
  return pieces;
}

// A digit belongs to the letter before it.
function mayEnd(piece, word, context) {
  if (!/[0-9]/.test(word[piece.end] ?? "")) return true;
  const spelling = word.slice(piece.start, piece.end);
  if (spelling.endsWith("}") || (piece.kind === "function" && isAlpha(spelling))) return true;
  if (piece.kind === "∠" || (piece.kind === "constant" && shared.spellings.IMAGINARY.includes(piece.value))) return true;
  return context.latex && Boolean(shared.words.ONE_SUBSCRIPT.search(spelling));
}

const splitterFor = (vocabulary) => (vocabulary.splitter ??= new Splitter(vocabulary));

// The name that differs from the word only in its subscript, or in one letter of several.
function nearestName(word, names) {
  const typed = speltOut(word.replace(/[_{}']/g, "").toLowerCase());
  const stem = (text) => rstrip(text, "0123456789");
  const lastDigit = (text) => Number(text.at(-1)) || 0;
  const shortened = (text) => [text, ...[...text].map((_, index) => text.slice(0, index) + text.slice(index + 1))];
  const distance = (name) => {
    const plain = name.replaceAll("_", "").toLowerCase();
    if (stem(typed) === stem(plain)) return Math.abs(lastDigit(typed) - lastDigit(plain)) === 1 ? 0 : 1;
    const long = typed.length > 3 && plain.length > 3;
    return long && shortened(typed).some((text) => shortened(plain).includes(text)) ? 2 : 3;
  };
  return names.filter((name) => distance(name) < 3).sort((first, second) => distance(first) - distance(second))[0] ?? "";
}
