// notation/commands.py: LaTeX's commands and environments in the plain spelling.
// "Letters" are pairs of a character and its position in the typed text.

const [CELL, ROW] = [shared.commands.CELL, shared.commands.ROW];
const textOf = (letters) => letters.map(([letter]) => letter).join("");
const withoutSpaces = (letters) => letters.filter(([letter]) => letter !== " ");

// The template with its arguments in their slots. #0 is an argument that is dropped.
function fill(template, given, position) {
  return shared.commands.SLOT.all(template).flatMap(([letter, slot]) => {
    if (slot === undefined) return [[letter, position]];
    return slot === "0" ? [] : given[slot - 1];
  });
}

function withoutLatex(letters, faults) {
  const scanner = new Scanner(letters, faults);
  return asLines(scanner.unitsUntil(() => false));
}

function exchanged(letters, changes) {
  return letters.flatMap(([old, position]) => [...(changes[old] ?? old)].map((letter) => [letter, position]));
}

const asLines = (letters) => exchanged(letters, { [CELL]: " ", [ROW]: "\n" });

function asMatrix(letters, position) {
  const kept = letters.slice(0, rstrip(textOf(letters), ` \n${ROW}`).length);
  return fill("[{#1}]", [exchanged(kept, { [CELL]: "},{", [ROW]: "};{", "\n": " " })], position);
}

class Scanner {
  constructor(letters, faults) {
    Object.assign(this, { letters, text: textOf(letters), faults, index: 0, depth: 0 });
  }

  sees(text) {
    return this.text.startsWith(text, this.index);
  }

  unitsUntil(stops) {
    const units = [];
    while (this.index < this.text.length && !stops()) units.push(this.unit());
    return units.flat();
  }

  // One character, or one command with its arguments.
  unit() {
    const [letter, position] = this.letters[this.index];
    if (letter === "\\") {
      const command = shared.commands.COMMAND.match(this.text, this.index);
      this.index = endOf(command);
      if (this.depth >= LIMITS.brackets) return this.fault(position, "deep");
      this.depth += 1;
      const letters = this.command(command[1], position);
      this.depth -= 1;
      return letters;
    }
    this.index += 1;
    if (letter === "_" && (this.sees("{") || this.sees("\\"))) {
      const subscript = this.argument();
      return subscript ? fill("_{#1}", [withoutSpaces(subscript)], position) : this.fault(position, "argument", "_");
    }
    return letter === "$" ? [] : [[letter === "~" ? " " : letter, position]];
  }

  fault(position, message, word = "") {
    this.faults.set(position, [message, word]);
    return [[FAULT, position]];
  }

  command(name, position) {
    if (name in shared.spellings.MACROS) return this.macro(name, position);
    if (name in shared.spellings.COMMANDS) {
      if (this.sees(" _") || this.sees(" ^")) this.index += 1;
      return fill(shared.spellings.COMMANDS[name], [], position);
    }
    if (name === "\\") return [[ROW, position]];
    if (name === "quad" || name === "qquad") {
      const partsEquations = this.text.slice(0, this.index).includes("=") && this.text.includes("=", this.index);
      return [[partsEquations ? "\n" : " ", position]];
    }
    if (name === "begin") return this.environment(position);
    if (name === "placeholder") return this.fault(position, "placeholder");
    return this.fault(position, "command", `\\${name.slice(0, 20)}`);
  }

  macro(name, position) {
    let template = shared.spellings.MACROS[name];
    let given = [];
    if (name === "sqrt" && this.sees("[")) {
      template = shared.spellings.ROOT;
      given.push(this.group("[", "]") ?? []);
    }
    while (given.length < (template.includes("#2") ? 2 : 1)) {
      const argument = this.argument();
      if (!argument) return this.fault(position, "argument", `\\${name}`);
      given.push(argument);
    }
    const first = strip(textOf(given[0]), " ");
    if (template === "{#1}" && first.includes("=")) template = "#1";
    if (template.endsWith("'")) {
      given = [withoutSpaces(given[0])];
      if (!shared.commands.ONE_NAME.fullmatch(first)) template = template.replace("#1", "{#1}");
    }
    return fill(template, given, position);
  }

  argument() {
    while (this.sees(" ")) this.index += 1;
    const following = this.text[this.index];
    if (following === "{") return this.group("{", "}");
    if (!following || "}\n_^$&;=".includes(following)) return null;
    if (following !== "(") return this.unit();
    const group = this.group("(", ")");
    return group?.length ? fill("(#1)", [group], group[0][1]) : group;
  }

  // What stands between a pair of brackets, or null if they are never closed.
  group(opening, closing) {
    this.index += 1;
    if (this.depth >= 2 * LIMITS.brackets) return null;
    this.depth += 1;
    let level = 1;
    const letters = this.unitsUntil(() => !(level += this.sees(opening) - this.sees(closing)));
    this.depth -= 1;
    if (level) return null;
    this.index += 1;
    return letters;
  }

  environment(position) {
    const opening = shared.commands.ENVIRONMENT.match(this.text, this.index);
    if (!opening) return this.fault(position, "environment");
    this.index = endOf(opening);
    const letters = this.unitsUntil(() => this.sees("\\end"));
    const closing = shared.commands.ENVIRONMENT.match(this.text, this.index + "\\end".length);
    if (closing?.[1] !== opening[1]) return this.fault(position, "environment");
    this.index = endOf(closing);
    const ofMatrix = shared.spellings.MATRIX_ENVIRONMENTS.includes(opening[1]);
    if (ofMatrix && !textOf(letters).includes("=")) return asMatrix(letters, position);
    if (ofMatrix || shared.spellings.LINE_ENVIRONMENTS.includes(opening[1])) return asLines(letters);
    return this.fault(position, "environment");
  }
}
