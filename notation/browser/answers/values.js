// notation/answers.py: named values. A line such as `k x = m g` is read, but is unsolved.

function readValues(passage, form) {
  return readEach(passage, valueLines(passage, form.members), (line) => namedValues(line, form));
}

// A set or a vector runs on to the next name.
function valueLines(passage, members) {
  const found = [];
  let runsOn = false;
  for (const line of linesOf(passage)) {
    if (runsOn && !line.has("=")) {
      found.push(found.pop().through(line));
      continue;
    }
    found.push(line);
    const name = memberNamed(split(line, EQUALS)[0], members);
    runsOn = Boolean(name) && ["set", "vector"].includes(members[name].kind);
  }
  return found;
}

function namedValues(whole, form) {
  const { members, vocabulary } = form;
  const line = whole.has("=") ? withoutHeading(whole) : whole;
  const heads = split(line, line.has("=") ? EQUALS : COLON);
  const body = heads.pop();
  const asked = Object.keys(members);
  if (!heads.length && asked.length !== 1) throw line.refusal("no name", asked.join(", "));
  if (heads.length && !memberNamed(heads[0], members)) {
    const isProduct = () => attempt(() => parseExpression(heads[0], vocabulary))?.type === "product";
    if (isLabel(heads[0]) && !isProduct()) throw heads[0].refusal("not asked", heads[0].text.slice(0, 30), asked.join(", "));
    return parseEquations(line, vocabulary).map((sides) => solvedReading(sides, members));
  }
  lastMember(line); // refuses a hedge among the earlier members
  const names = heads.length ? heads.map((head) => memberNamed(head, members)).filter(Boolean) : asked;
  return names.map((name) => {
    const { text, latex, value } = READERS[members[name].kind](body, { ...members[name], vocabulary });
    const shown = latex.join(",\\ ") || textLatex(text);
    return { text: `${name} = ${members[name].kind === "set" ? `{${text}}` : text}`, latex: [`${labelLatex(name)} = ${shown}`], value };
  });
}

// An equation is solved if one side is a name that is asked for: `mg/k = x`.
function solvedReading([left, right], members) {
  const isAsked = (side) => ["expression", "energy"].includes(members[toText(side)]?.kind);
  return equationReading(!isAsked(left) && isAsked(right) ? [right, left] : [left, right]);
}

// The name that a label stands for, however it is spelt; or nothing.
function memberNamed(label, members) {
  const lettersOf = (name) => speltOut(name.replace(/[_{},^ \x01]/g, ""));
  const match = shared.answers.NAMED.fullmatch(label.text);
  if (!match || /\( ?[0-9.]+ ?\)/.test(label.text.slice(match.indices[1][1]))) return "";
  const typed = lettersOf(match[1]);
  const usual = shared.patterns.USUAL_LABELS.map(([old, replacement]) => pattern(old).sub(replacement, typed));
  for (const wanted of [typed, ...usual]) {
    const loose = Object.keys(members).filter((name) => lettersOf(name).toLowerCase() === wanted.toLowerCase());
    const exact = loose.find((name) => lettersOf(name) === wanted);
    if (exact || loose.length === 1) return exact ?? loose[0];
  }
  return "";
}
