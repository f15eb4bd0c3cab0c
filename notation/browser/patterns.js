// Python's patterns, tables and strings, behaving as they do there.

// The plain spelling has no other letters than these.
const WORD_LETTER = "[\\wΑ-ωⅇ]";
const WORD_EDGE = `(?:(?<=${WORD_LETTER})(?!${WORD_LETTER})|(?<!${WORD_LETTER})(?=${WORD_LETTER}))`;

class Pattern {
  // The flags are "i" for re.IGNORECASE and "a" for re.ASCII.
  constructor(python, flags) {
    const source = python.replace(/\\.|\[\^?\]?(?:\\.|[^\]])*\]/gs, (piece) => {
      if (piece === "\\b" && !flags.includes("a")) return WORD_EDGE;
      return piece.replace(/^(\[\^?)\]/, "$1\\]");
    });
    const common = flags.includes("i") ? "di" : "d";
    this.anchored = new RegExp(source, `${common}y`);
    this.whole = new RegExp(`(?:${source})$`, `${common}y`);
    this.anywhere = new RegExp(source, `${common}g`);
  }

  match(text, index = 0) {
    return matchFrom(this.anchored, text, index);
  }

  fullmatch(text) {
    return matchFrom(this.whole, text, 0);
  }

  search(text, index = 0) {
    return matchFrom(this.anywhere, text, index);
  }

  all(text) {
    this.anywhere.lastIndex = 0;
    return [...text.matchAll(this.anywhere)];
  }

  sub(replacement, text) {
    return text.replace(this.anywhere, () => replacement);
  }
}

function matchFrom(expression, text, index) {
  expression.lastIndex = index;
  return expression.exec(text);
}

const endOf = (match) => match.index + match[0].length;

const compiled = new Map();
function pattern(python, flags = "") {
  const key = `${flags}/${python}`;
  if (!compiled.has(key)) compiled.set(key, new Pattern(python, flags));
  return compiled.get(key);
}

// Without prototypes, or a student's word "constructor" would be in every table.
function revived(value) {
  if (Array.isArray(value)) return value.map(revived);
  if (value === null || typeof value !== "object") return value;
  if ("pattern" in value && "flags" in value) return pattern(value.pattern, value.flags);
  const entries = Object.entries(value).map(([name, each]) => [name, revived(each)]);
  return Object.assign(Object.create(null), Object.fromEntries(entries));
}

const shared = revived(TABLES);
const LIMITS = shared.spellings.LIMITS;
const BRACKETS = shared.spellings.BRACKETS;
const GREEK = shared.spellings.GREEK;
const BREAK = shared.spellings.BREAK;
const FAULT = shared.spellings.FAULT;

const SPACES = "\t\n\v\f\r\x1c\x1d\x1e\x1f \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006"
  + "\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000";

function lstrip(text, characters) {
  let start = 0;
  while (start < text.length && characters.includes(text[start])) start += 1;
  return text.slice(start);
}

function rstrip(text, characters = SPACES) {
  let end = text.length;
  while (end && characters.includes(text[end - 1])) end -= 1;
  return text.slice(0, end);
}

const strip = (text, characters) => rstrip(lstrip(text, characters), characters);
const isAlpha = (text) => /^\p{L}+$/u.test(text);
const pairwise = (items) => items.slice(1).map((item, place) => [items[place], item]);
const distinct = (items) => [...new Set(items)];

// What stands before the first separator, and what stands after it.
function partition(text, separator) {
  const index = text.indexOf(separator);
  return index < 0 ? [text, ""] : [text.slice(0, index), text.slice(index + separator.length)];
}
