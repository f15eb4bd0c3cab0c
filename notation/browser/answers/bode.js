// notation/engineering/bode.py: a straight-line Bode plot.

function readBode(passage) {
  const labels = shared.bode.LABEL.all(passage.text);
  if (labels[0]?.index !== 0) throw passage.refusal("no name", shared.bode.NAMES.join(", "));
  const given = new Map();
  labels.forEach((label, place) => {
    const name = shared.bode.NAMES[label.slice(1).findIndex(Boolean)];
    if (given.has(name)) throw passage.part(label.index).refusal("twice");
    given.set(name, withoutEnding(passage.part(endOf(label), labels[place + 1]?.index), shared.bode.END));
  });
  const names = shared.bode.NAMES.filter((name) => given.get(name)?.text);
  return readEach(passage, names, (name) => {
    const body = lastMember(name === "gain" ? withoutEnding(given.get(name), shared.bode.AT_ONE) : given.get(name));
    const { text, latex } = name === "gain" ? quantityReading(quantityOf(body), body, {}) : plotList(body, name === "slopes");
    return [{ text: `${name} = ${text}`, latex: [`${textLatex(name)} = ${latex[0]}`] }];
  });
}

function withoutEnding(passage, ending) {
  const match = ending.search(passage.text);
  return match ? passage.part(0, match.index) : passage;
}

// A bare entry takes the unit after the list, or that of the last entry, or the usual one.
function plotList(whole, areSlopes) {
  const usual = areSlopes ? "dB/decade" : "rad/s";
  const [start, end] = enclosures(whole.text)[0] ?? [1, 0];
  const rest = whole.part(end + 1);
  const isEnclosed = !start && !/^[-+*/^,;0-9]/.test(rest.text);
  const stated = isEnclosed ? plotUnit(rest, areSlopes) : "";
  const body = isEnclosed ? whole.part(1, end) : whole;
  const read = shared.bode.NONE.fullmatch(body.text) ? [] : plotPieces(body).map((piece) => plotEntry(piece, areSlopes));
  const units = read.map(([, unit]) => unit || stated || read.at(-1)[1] || usual);
  const written = (print, unitOf, gap) => (distinct(units).length > 1
    ? `[${read.map(([number], place) => `${print(number, ["sum"])}${gap}${unitOf(units[place])}`).join(`,${gap}`)}]`
    : `[${read.map(([number]) => print(number, ["sum"])).join(`,${gap}`)}]${gap}${unitOf(units[0] ?? usual)}`);
  return { text: written(textWithin, String, " "), latex: [written(latexWithin, textLatex, "\\ ")] };
}

// A comma between digits parts two entries, unless semicolons do that.
function plotPieces(body) {
  const pieces = [];
  for (const piece of split(body, shared.bode.BETWEEN).filter(({ text }) => text)) {
    const gap = pieces.length ? body.source.text.slice(pieces.at(-1).end - 1, piece.start + 1) : "";
    pieces.push(/^[0-9],[0-9]$/.test(gap) && body.has(";") ? pieces.pop().through(piece) : piece);
  }
  return pieces.flatMap((piece) => {
    const said = shared.bode.REPEATED.search(piece.text);
    if (!said) return [piece];
    return Array(said[1] ? shared.patterns.REPEATS[said[1].toLowerCase()] : Number(said[2] ?? said[3])).fill(piece.part(0, said.index));
  });
}

function plotEntry(piece, isSlope) {
  const bare = isSlope ? withoutEnding(piece, shared.bode.PER) : piece;
  const { number, unit } = quantityOf(bare);
  if (!isSlope) return [number, unitText(unit)];
  if (!["", "dB"].includes(unitText(unit))) throw piece.refusal("no slope");
  return [number, plotUnit(piece.part(bare.text.length), true)];
}

function plotUnit(passage, isSlope) {
  if (!isSlope) return unitText(unitOf(passage));
  if (["", "db"].includes(passage.text.toLowerCase())) return "";
  const per = shared.bode.PER.fullmatch(passage.text);
  if (!per) throw passage.refusal("no slope");
  return per[1] ? "dB/octave" : "dB/decade";
}
