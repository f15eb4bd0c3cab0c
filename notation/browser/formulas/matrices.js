// notation/matrices.py: the grammar of matrices, and their arithmetic.

class ShapeError extends Error {}

// A bracket that holds separators is a matrix. So is any outer [ ], if one is expected.
class MatrixParser extends Parser {
  expected = false;
  column = false;
  inside = false;
  spaces = "entries";

  bracket() {
    const stop = this.partners.get(this.place);
    const square = this.sees("[");
    const rows = this.cut([this.place + 1, stop], ";", "\n").filter(([start, end]) => start < end);
    const isListed = rows.length > 1 || rows.some((row) => this.cut(row, ",").length > 1);
    if (!rows.length || !(isListed || (square && this.expected && !this.inside))) return super.bracket();
    const matrix = this.nested(rows) ?? this.stack(rows, square && !(this.column && rows.length > 1));
    this.place = stop + 1;
    return matrix;
  }

  primed(tree) {
    return isMatrix(tree) ? matrixOf(columnsOf(tree)) : super.primed(tree);
  }

  cut(span, ...separators) {
    const marks = this.outer(span).filter((place) => separators.includes(this.tokens[place].kind));
    return pairwise([span[0] - 1, ...marks, span[1]]).map(([left, right]) => [left + 1, right]);
  }

  // The places in a span that no bracket encloses. Opening brackets are among them.
  outer([start, end]) {
    const places = [];
    for (let place = start; place < end; place = Math.max(place, this.partners.get(place) ?? place) + 1) places.push(place);
    return places;
  }

  // The matrix whose rows each have their own brackets, if this is one.
  nested(rows) {
    const places = rows.flatMap((row) => this.outer(row)).filter((place) => this.tokens[place].kind !== ",");
    const spanOf = (place) => [place + 1, this.partners.get(place)];
    const opensRow = (place) => this.tokens[place].kind === "["
      || (this.tokens[place].kind in BRACKETS && this.cut(spanOf(place), ",", ";").length > 1);
    if (!places.length || !places.every(opensRow)) return null;
    const inner = places.flatMap((place) => this.cut(spanOf(place), ";"));
    return this.stack(inner, !(this.column && inner.length > 1));
  }

  stack(rows, spacesPart) {
    const wasInside = this.inside;
    this.inside = true;
    const entries = attempt(() => rows.map((row) => this.row(row, spacesPart)), (fault) => {
      if (spacesPart || !this.column || wasInside) throw fault;
      return rows.map((row) => this.row(row, true)); // no column after all
    });
    this.inside = wasInside;
    const ragged = entries.findIndex((row) => row.length !== entries[0].length);
    if (ragged >= 0) {
      this.place = rows[ragged][0];
      throw this.refusal("ragged", entries[ragged].length, entries[0].length);
    }
    if (entries.length * entries[0].length > LIMITS.entries) throw this.refusal("many", LIMITS.entries);
    return matrixOf(entries);
  }

  row(span, spacesPart) {
    let cells = this.cut(span, ",");
    if (cells.length > 1 && cells.at(-1)[0] === cells.at(-1)[1]) cells.pop();
    else if (cells.length === 1 && spacesPart && this.spaces !== "nothing") cells = pairwise([span[0], ...this.starts(span), span[1]]);
    return cells.map((cell) => this.between(...cell));
  }

  // Where each entry of a row begins, but for the first.
  starts(span) {
    let [term] = span;
    return this.outer(span).slice(1).filter((place) => {
      const starts = this.startsEntry(place) && this.mayBe(term, place) && this.mayBe(place, span[1]);
      if (starts || ["+", "-"].includes(this.tokens[place].kind)) term = place;
      return starts;
    });
  }

  // Whether these tokens can end an entry. The C of [C v] is only a factor of a signal.
  mayBe(start, stop) {
    if (this.spaces === "entries" || this.tokens[stop - 1].text === "0") return true;
    return this.tokens.slice(start, stop).some(({ text }) => this.vocabulary.varies(text));
  }

  startsEntry(place) {
    const kindAt = (other) => this.tokens.at(other).kind;
    if (!this.tokens[place].spaced || !VALUE_ENDS.includes(kindAt(place - 1))) return false;
    let before = Math.min(place - 1, this.partners.get(place - 1) ?? place) - 1;
    if (kindAt(before) === "-") before -= 1;
    if (kindAt(before) === "^" && kindAt(before - 1) === "function") return false; // sin^2 x
    if (["+", "-"].includes(kindAt(place))) return !this.tokens[place + 1].spaced;
    return VALUE_STARTS.includes(kindAt(place));
  }
}

// The tree with its sums and products of matrices carried out, entry by entry.
function workedOut(written) {
  const tree = rebuild(written, workedOut);
  const [first, second] = tree.parts;
  if (!tree.parts.some(isMatrix)) return tree;
  if (tree.type === "negative") return rebuild(first, negativeOf);
  if (tree.type === "derivative") return rebuild(first, derivativeOf);
  if (tree.type === "quotient" && isMatrix(first)) return small(rebuild(first, (entry) => quotientOf(entry, scalar(second))));
  if (tree.type === "sum") return matrixSum(tree.parts);
  if (tree.type !== "product") return rebuild(tree, scalar);
  if (tree.parts.length > LIMITS.brackets) throw new ShapeError();
  return tree.parts.reduce(matrixProduct);
}

const isScalar = (tree) => !isMatrix(tree) || tree.parts.length === 1;

function scalar(tree) {
  if (!isScalar(tree)) throw new ShapeError();
  return isMatrix(tree) ? tree.parts[0] : tree;
}

function matrixSum(terms) {
  if (terms.every(isScalar)) return sumOf(terms.map(scalar));
  if (!terms.every(isMatrix) || distinct(terms.map(shapeOf)).length > 1) throw new ShapeError();
  return matrixOf(terms[0].rows.map((entries, row) => entries.map((_, column) => sumOf(terms.map((term) => term.rows[row][column])))));
}

function matrixProduct(left, right) {
  if (isMatrix(right) && isScalar(left)) return small(rebuild(right, (entry) => times(scalar(left), entry)));
  if (isMatrix(left) && isScalar(right)) return small(rebuild(left, (entry) => times(entry, scalar(right))));
  if (!isMatrix(left) || !isMatrix(right)) return productOf([left, right]);
  const columns = columnsOf(right);
  if (left.rows[0].length !== right.rows.length || left.parts.length * columns.length > LIMITS.entries) throw new ShapeError();
  const dot = (row, column) => add(row.map((entry, place) => times(entry, column[place])).filter((term) => !isNumber(term, "0")));
  return small(matrixOf(left.rows.map((row) => columns.map((column) => dot(row, column)))));
}

function times(...factors) {
  return factors.some((factor) => isNumber(factor, "0")) ? ZERO : multiply(factors.filter((factor) => !isNumber(factor, "1")));
}

// Products copy their factors into every entry, so a short text could make a vast tree.
function small(tree) {
  if (isVast(tree)) throw new ShapeError();
  return tree;
}
