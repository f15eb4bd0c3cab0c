// notation/source.py: a passage in its plain spelling, which remembers where each character was.

const BLANKS = ` \n${BREAK}`;

class Unreadable extends Error {
  constructor(place, cause, cure, position) {
    const reason = `${cause}${cause.endsWith("?") ? "" : "."} ${cure}`;
    super(`${place}: ${reason}`);
    Object.assign(this, { reason, position });
  }
}

// What `read` gives, or else what `otherwise` makes of its refusal.
function attempt(read, otherwise = () => null) {
  try {
    return read();
  } catch (fault) {
    if (fault instanceof Unreadable) return otherwise(fault);
    throw fault;
  }
}

class Source {
  // `typed` is a list of characters, so that positions count as they do in Python.
  constructor(typed, text, positions, faults = new Map(), latex = false, tossUps = new Set()) {
    Object.assign(this, { typed, text, positions, faults, latex, tossUps });
  }

  // The grader accepts such a form only if both of its readings have the same verdict.
  noteTossUp(index) {
    this.tossUps.add(this.position(index));
  }

  position(index) {
    return this.positions[index] ?? [...rstrip(this.typed.join(""))].length;
  }

  error(index, cause, cure) {
    const position = this.position(index);
    const before = this.typed.slice(0, position);
    const column = position - before.lastIndexOf("\n");
    const line = before.filter((character) => character === "\n").length + 1;
    const hasLines = rstrip(this.typed.join("")).includes("\n");
    const place = hasLines ? `Line ${line}, character ${column}` : `Character ${column}`;
    return new Unreadable(place, cause, cure, position);
  }

  refusal(index, message, ...words) {
    const filled = (part) => words.reduceRight((text, word, slot) => text.replaceAll(`{${slot}}`, () => word), part);
    return this.error(index, ...shared.messages.MESSAGES[message].map(filled));
  }
}

class Passage {
  constructor(source, start, end) {
    Object.assign(this, { source, start, end, text: source.text.slice(start, end) });
  }

  // A slice of this passage's text, without the blanks at its ends.
  part(start, end) {
    const text = this.text.slice(start, end);
    const first = this.start + start + text.length - lstrip(text, BLANKS).length;
    return new Passage(this.source, first, first + strip(text, BLANKS).length);
  }

  through(later) {
    return new Passage(this.source, this.start, later.end);
  }

  has(text) {
    return this.text.includes(text);
  }

  refusal(message, ...words) {
    return this.source.refusal(this.start, message, ...words);
  }
}
