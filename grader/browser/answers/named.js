// notation/engineering/named.py: names that an answer brings in, as in `T = k(x2 - x1)`.

const engineeringFault = (passage, message) => passage.source.error(passage.start, ...shared.table.MESSAGES[message]);

// The passage without each of these beginnings in turn, where it has them.
function after(passage, ...beginnings) {
  return beginnings.reduce((rest, beginning) => {
    const match = pattern(beginning, "i").match(rest.text);
    return match ? rest.part(endOf(match)) : rest;
  }, passage);
}

// The canonical name that the text is, or nothing.
function nameOf(text) {
  const match = shared.named.NAME.fullmatch(text);
  return match ? canonicalName(match[1]) : "";
}

// The name that a line defines, if any, and its formula: the last member of a chain.
function definition(line) {
  const members = split(line, EQUALS);
  const name = members.length > 1 ? nameOf(members[0].text) : "";
  return { name, formula: name ? members.at(-1) : line };
}

function widened(vocabulary, varying) {
  const added = varying.filter((name) => name && !vocabulary.has(name));
  return new Vocabulary(vocabulary.symbols, [...vocabulary.varying, ...added]);
}

// v_1 for x_1' and omega for theta', unless the problem has another use for the name.
function usualRates(vocabulary) {
  const rates = new Map();
  for (const [rate, letters] of Object.entries(shared.table.RATE_NAMES)) {
    for (const letter of letters) {
      for (const name of vocabulary.varying.filter((each) => partition(each, "_")[0] === letter)) {
        const usual = rate + name.slice(letter.length);
        if (!vocabulary.has(usual) && !rates.has(usual)) rates.set(usual, symbolOf(name, 1));
      }
    }
  }
  return rates;
}

const undeclared = (meanings, vocabulary) => new Map([...meanings].filter(([name]) => !vocabulary.has(name)));
