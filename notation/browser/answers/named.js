// notation/engineering/named.py: names that an answer brings in, as in `T = k(x2 - x1)`.

// The passage without each of these beginnings in turn, where it has them.
function after(passage, ...beginnings) {
  return beginnings.reduce((rest, beginning) => {
    const match = pattern(beginning, "i").match(rest.text);
    return match ? rest.part(endOf(match)) : rest;
  }, passage);
}

// The passage without this ending, if it has it.
function before(passage, ending) {
  const match = pattern(ending, "i").search(passage.text);
  return match ? passage.part(0, match.index) : passage;
}

// The canonical name that the text is, or nothing.
function nameOf(text) {
  const match = shared.named.NAME.fullmatch(text);
  return match ? canonicalName(match[1]) : "";
}

// The name that a line defines, if any, and its formula: the last member of a chain.
function definition(line) {
  const members = split(line, EQUALS);
  const indexed = pattern(shared.table.INDEXED).fullmatch(members[0].text);
  const name = members.length > 1 ? nameOf(indexed ? `${indexed[1]}_${indexed[2]}` : members[0].text) : "";
  return { name, formula: name ? members.at(-1) : line };
}

function widened(vocabulary, varying) {
  const added = varying.filter((name) => name && !vocabulary.has(name));
  return new Vocabulary(vocabulary.symbols, [...vocabulary.varying, ...added]);
}

// v_1 for x_1' and omega for theta', unless the problem has another use for the name.
function usualRates(vocabulary) {
  const rates = new Map();
  for (const [rate, [letters, order]] of Object.entries(shared.table.RATE_NAMES)) {
    for (const letter of letters) {
      for (const name of vocabulary.varying.filter((each) => partition(each, "_")[0] === letter)) {
        const usual = rate + name.slice(letter.length);
        if (!vocabulary.has(usual) && !rates.has(usual)) rates.set(usual, symbolOf(name, order));
      }
    }
  }
  return rates;
}

// The tree with each of these names, and each rate of one, replaced by what it means.
function putIn(tree, meanings, passage) {
  function change(node) {
    if (node.type !== "symbol") return rebuild(node, change);
    let meaning = meanings.get(node.name) ?? symbolOf(node.name);
    if (meaning.type === "symbol") return symbolOf(meaning.name, meaning.order + node.order);
    for (let count = 0; count < node.order; count += 1) meaning = derivativeOf(meaning);
    return meaning;
  }
  const changed = change(tree);
  if (isVast(changed)) throw passage.refusal("tangled");
  return changed;
}

const undeclared = (meanings, vocabulary) => new Map([...meanings].filter(([name]) => !vocabulary.has(name)));
