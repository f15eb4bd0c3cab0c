// notation/answers.py: a choice among options, by their words or their letters.

const bareChoice = (text) => pattern(shared.patterns.NOT_OF_A_CHOICE).sub("", text.toLowerCase());

function readChoice(passage, form) {
  const options = form.choices ?? [];
  const known = new Map(options.map((option) => [bareChoice(option), option]));
  const isKnown = (piece) => known.has(bareChoice(piece.text));
  // An option may itself hold a comma or an "and".
  const pieces = isKnown(passage)
    ? [passage]
    : linesOf(passage, { commas: false, continued: false }).flatMap((line) => (isKnown(line) ? [line] : listed(line)));
  const chosen = distinct(pieces.flatMap((piece) => chosenIn(piece, options, known))).sort();
  if (!chosen.length) throw passage.refusal("empty");
  return { text: chosen.join("; "), latex: [] };
}

function chosenIn(piece, options, known) {
  const text = bareChoice(piece.text);
  const letters = new Map(options.slice(0, 26).map((option, place) => [String.fromCharCode(97 + place), option]));
  const noChoice = () => piece.refusal("no choice", piece.text.slice(0, 30), options.join(", "));
  if (known.has(text)) return [known.get(text)];
  if (piece.has(FAULT)) throw strayCharacter(piece.source, piece.start + piece.text.indexOf(FAULT));
  const hedge = shared.answers.HEDGE.search(piece.text);
  if (hedge) throw piece.part(hedge.index).refusal("hedge", hedge[0]);
  if (/^\(?[A-Za-z]\)?(?: +\(?[A-Za-z]\)?)*\.?$/.test(piece.text)) {
    if (options.length && [...text].some((letter) => !letters.has(letter))) throw noChoice();
    return [...text].map((letter) => letters.get(letter) ?? letter);
  }
  const lettered = shared.answers.LETTERED.match(piece.text);
  const option = lettered && letters.get(lettered[1].toLowerCase());
  if (option && option === known.get(bareChoice(lettered[2]))) return [option];
  if (options.length) throw noChoice();
  return text ? [text] : [];
}
