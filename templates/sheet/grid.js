// Matrices as grids. They start at one size whatever the key, which so gives nothing away.

const LARGEST_GRID = 20;
const MATRIX_NAMES = ["A", "B", "b", "C", "D"];
const STEPS = { ArrowUp: -1, ArrowDown: 1, Enter: 1 };

function gridEditor(label, name, state, changed) {
  // A cell keeps its text when the grid shrinks, so a slip of the finger loses nothing.
  const cells = (state.cells ??= {});
  state.rows ??= 2;
  state.columns ??= name === "b" || name === "B" || name === "D" ? 1 : 2;
  const title = name ? `${label}: ${name}` : label;
  const table = element("div", { class: "cells bracketed" });
  const range = (count) => [...Array(count).keys()];
  const entry = (row, column) => (cells[`${row},${column}`] ?? "").trim();

  function fitColumns() {
    const widest = (column) => Math.max(...range(state.rows).map((row) => entry(row, column).length));
    table.style.gridTemplateColumns = range(state.columns)
      .map((column) => `max(3.2rem, ${Math.min(widest(column), 24) * 0.61 + 1.3}rem)`)
      .join(" ");
  }

  function cell(row, column) {
    const place = `${row},${column}`;
    const store = (value) => {
      cells[place] = value;
      fitColumns();
      changed();
    };
    const onkeydown = (event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      table.children[(row + STEPS[event.key]) * state.columns + column]?.focus();
    };
    const where = `${title}, row ${row + 1}, column ${column + 1}`;
    return textInput(where, cells[place] ?? "", store, { placeholder: "0", onkeydown });
  }

  function resize(rows, columns) {
    state.rows = Math.min(Math.max(rows, 1), LARGEST_GRID);
    state.columns = Math.min(Math.max(columns, 1), LARGEST_GRID);
    table.replaceChildren(...range(state.rows).flatMap((row) => range(state.columns).map((column) => cell(row, column))));
    fitColumns();
  }

  function resizer(sign, words, rows, columns) {
    const onclick = () => {
      resize(state.rows + rows, state.columns + columns);
      changed();
    };
    return button(sign, onclick, { "aria-label": `${title}: ${words}` });
  }

  function text() {
    const rows = range(state.rows).map((row) => range(state.columns).map((column) => entry(row, column)));
    if (!rows.flat().some(Boolean)) return "";
    // In brackets, a space or a comma within a cell cannot part it in two.
    const whole = (typed) => (/[,;]/.test(typed) || (state.columns === 1 && /\s/.test(typed)) ? `(${typed})` : typed);
    const matrix = `[${rows.map((row) => row.map((typed) => whole(typed || "0")).join(", ")).join("; ")}]`;
    return name ? `${name} = ${matrix}` : matrix;
  }

  resize(state.rows, state.columns);
  const heading = name ? [element("span", {}, typesetName(name), " =")] : [];
  const node = element("div", { class: "matrix-editor" },
    element("div", { class: "holder" }, ...heading, element("div", { class: "scroller" }, table)),
    element("div", { class: "buttons" },
      element("span", {}, "Rows"), resizer("−", "remove a row", -1, 0), resizer("+", "add a row", 1, 0),
      element("span", {}, "Columns"), resizer("−", "remove a column", 0, -1), resizer("+", "add a column", 0, 1)));
  const follow = (states) => resize(
    "ABb".includes(name) ? states : state.rows,
    "AC".includes(name) ? states : state.columns,
  );
  return { node, text, follow };
}

function matrixEditor(part, state, changed) {
  return gridEditor(part.label, "", state, changed);
}

// The student's own states, and a grid for each matrix, which grows with the list of states.
function modelEditor(part, state, changed) {
  const stored = (state.grids ??= {});
  const vectors = part.names.filter((name) => !MATRIX_NAMES.includes(name));
  const grids = part.names
    .filter((name) => MATRIX_NAMES.includes(name))
    .map((name) => gridEditor(part.label, name, (stored[name] ??= {}), changed));
  const counted = () => (state.values?.[vectors[0]] ?? "").split(/[,;]/).filter((item) => /\p{L}/u.test(item)).length;
  let states = counted();
  const lists = namedEditor(part, state, () => {
    if (counted() !== states && (states = counted()) > 1) grids.forEach((grid) => grid.follow(states));
    changed();
  }, vectors);
  lists.node.querySelector("input")?.setAttribute("placeholder", "[first state, second state, …]");
  const editors = [lists, ...grids];
  return {
    node: element("div", {}, ...editors.map((editor) => editor.node)),
    text: () => editors.map((editor) => editor.text()).filter(Boolean).join("\n"),
  };
}
