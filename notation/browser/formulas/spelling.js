// notation/spelling.py: pasted Unicode, LaTeX, MATLAB and Python in one plain spelling.

function passageOf(answer) {
  const typed = [...answer];
  const limit = LIMITS.characters;
  if (typed.length > limit) throw new Source(typed, "", [limit]).refusal(0, "long", limit);
  const faults = new Map();
  let letters = withoutUnicode(typed, faults);
  const latex = /[\\$]/.test(textOf(letters));
  if (latex) letters = withoutLatex(rewritten(letters, shared.spelling.BEFORE_LATEX), faults);
  letters = rewritten(letters, shared.spelling.AFTER_LATEX);
  const source = new Source(typed, textOf(letters), letters.map(([, position]) => position), faults, latex);
  return new Passage(source, 0, letters.length).part(0);
}

function scriptOf(character) {
  if (shared.spellings.SUBSCRIPTS.includes(character)) return "_";
  return shared.spellings.SUPERSCRIPTS.includes(character) ? "^" : "";
}

function withoutUnicode(typed, faults) {
  const letters = [];
  let script = "";
  typed.forEach((character, position) => {
    const now = scriptOf(character);
    let plain = character === "\r" && typed[position + 1] === "\n" ? "" : plainCharacter(character);
    if (plain.startsWith("⟦") && /[0-9]/.test(typed[position - 1] ?? "")) {
      plain = FAULT;
      faults.set(position, ["mixed number", ""]);
    }
    if (plain.includes(FAULT)) plain = FAULT;
    if (now !== script) plain = (script && "}") + (now && `${now}{`) + plain;
    script = now;
    for (const letter of plain) letters.push([letter, position]);
  });
  if (script) letters.push(["}", typed.length - 1]);
  return letters;
}

function plainCharacter(character) {
  if (character in shared.spellings.CHARACTERS) return shared.spellings.CHARACTERS[character];
  if (shared.spelling.USUAL.match(character)) return character;
  const pieces = [...character.normalize("NFKD")];
  if (pieces.join("") === character || (pieces.length > 1 && !isAlpha(pieces[0]))) return FAULT;
  return pieces.map(plainCharacter).join("");
}

function rewritten(letters, rules) {
  return rules.reduce((old, [rule, template]) => {
    const pieces = [];
    let done = 0;
    for (const match of rule.all(textOf(old))) {
      const start = old[match.index][1];
      const groups = match.slice(1).map((group = "") => [...group].map((letter) => [letter, start]));
      pieces.push(old.slice(done, match.index), fill(template, groups, start));
      done = endOf(match);
    }
    return pieces.length ? [...pieces, old.slice(done)].flat() : old;
  }, letters);
}
