// grader/judge.py, `read_as`: how an answer is read, with no judgement.

const READERS = {
  expression: readExpression,
  energy: readExpression,
  equation: readEquations,
  system: readEquations,
  values: readValues,
  matrix: readMatrix,
  vector: readVector,
  quantity: readQuantity,
  set: readSet,
  count: readCount,
  choice: readChoice,
  forces: readForces,
  states: readStates,
  state_space: readModel,
  blocks: readBlocks,
  design: readDesign,
  bode: readBode,
};

// notation/answers.py: the answer with this part's customary phrases put in the plain syntax.
function rephrased(answer, { phrases = [] }) {
  const rules = answer.length > shared.answers.LONGEST_REPHRASED ? [] : phrases.flatMap((group) => shared.phrases.PHRASES[group]);
  return rules.reduce((typed, [old, plain]) => typed.replace(pattern(old, "a").anywhere, plain), answer);
}

// `spec` comes from `public_spec`. Positions count the answer's characters, from 0.
// `tossUps` are the positions of forms such as k/2m, which the grader may refuse as ambiguous.
// `value` is what the sheet checks further: the arrows of a diagram, or the unit of a quantity.
function read(answer, spec) {
  const errorOf = ({ message, reason, position }) => ({ message, reason, position });
  return attempt(() => {
    const passage = passageOf(rephrased(answer, spec));
    if (!passage.text) throw passage.refusal("empty");
    const form = { ...spec, vocabulary: new Vocabulary(spec.symbols, spec.varying, spec.imaginary, spec.raised_orders) };
    const { text, latex, faults = [], value } = READERS[spec.kind](passage, form);
    return { readAs: text, latex, value, error: faults.length ? errorOf(faults[0]) : null, tossUps: [...passage.source.tossUps] };
  }, (fault) => ({ readAs: "", latex: [], error: errorOf(fault), tossUps: [] }));
}
