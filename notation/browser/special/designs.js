// notation/special/designs.py: a value for each gain, or the range of a single one.

function readDesign(passage, form) {
  if (Object.keys(form.members).length !== 1) return readValues(passage, form);
  const span = shared.designs.SPAN.fullmatch(passage.text);
  if (!span) return shared.designs.RANGE.fullmatch(passage.text) ? readRegion(passage, form.vocabulary) : readValues(passage, form);
  const [low, high] = [1, 2].map((group) => parseExpression(passage.part(...span.indices[group]), form.vocabulary));
  const cases = [[boundOf(low, UNKNOWN, false), boundOf(UNKNOWN, high, false)]];
  const { text, latex } = shared.inequalities.FORMS;
  return { text: regionPrinted(cases, toText, text), latex: [regionPrinted(cases, toLatex, latex)] };
}
