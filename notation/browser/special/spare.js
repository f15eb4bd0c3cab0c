// notation/special/spare.py: letters that mean something if the problem has not declared them.

const imaginaryLetter = (vocabulary) =>
  shared.spellings.IMAGINARY.find((each) => !vocabulary.has(each) && !vocabulary.has(each.toUpperCase()));

// What the word has at this place: e, i, a key of SPARE_FUNCTIONS, or nothing.
function spareMeaning(word, start, { timed, inner }) {
  if (timed && word.slice(start) in shared.spellings.SPARE_FUNCTIONS) return word.slice(start);
  if (word === "e") return "e";
  if (!"ij".includes(word[start]) || word in GREEK || /^i[0-9]$/.test(word)) return "";
  if (shared.spellings.NOT_COMPLEX.includes(word) && !(inner && word === "it")) return "";
  const inside = word[start] === "i" && start > 0 && start < word.length - 1;
  return inside && /^[A-Za-z']+$/.test(word) ? "" : "i";
}
