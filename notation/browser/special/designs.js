// notation/special/designs.py: a value for each gain, or the range of a single one.

function readDesign(passage, form) {
  const isRange = Object.keys(form.members).length === 1 && shared.designs.RANGE.fullmatch(passage.text);
  return isRange ? readRegion(passage, form.vocabulary) : readValues(passage, form);
}
