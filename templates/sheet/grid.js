// Matrices as grids. They start at one size whatever the key, which so gives nothing away.
// A grid has a `name`, `rows`, `columns` and `cells`, some of which may lie beyond its edges.

const LARGEST_GRID = 20;
const STEPS = { ArrowUp: -1, ArrowDown: 1, Enter: 1 };
// A comment keeps the size of an empty grid, because a `?` would make a whole model unreadable.
const EMPTY_GRID = /^# (?:The grid|(\w)) is empty, ([1-9]\d?) by ([1-9]\d?)$/;
// As in MATLAB: `a -b` is two entries, and `a - b` is one.
const BETWEEN_ENTRIES = /(?<![-+*/^\s])\s+(?![*/^\s]|[-+]\s)/g;

const emptyGrid = (name, rows, columns) => ({ name, rows, columns, cells: {} });
const cellAt = (grid, row, column) => (grid.cells[[row, column]] ??= { value: "", row, column });
const rowsOf = (grid) => range(grid.rows).map((row) => range(grid.columns).map((column) => cellAt(grid, row, column)));
const cellsOf = (grid) => rowsOf(grid).flat();
const isEmpty = (grid) => !cellsOf(grid).some(({ value }) => value);
const sizeOf = ({ rows, columns }) => `${rows} by ${columns}`;
const needsBrackets = (columns) => (text) => text.includes("[") || (columns === 1 && /\s/.test(text));
const fitting = (grid) => (Math.max(grid.rows, grid.columns) <= LARGEST_GRID ? grid : null);

function emptyGridIn(line) {
  const [, name = "", rows, columns] = line.match(EMPTY_GRID) ?? [];
  return rows ? fitting(emptyGrid(name, Number(rows), Number(columns))) : null;
}

// From `[a, b; c, d]`, `[a b; c d]` or `[[a, b], [c, d]]`.
function gridIn(name, text, isColumn) {
  if (!/^\[.+\]$/s.test(text)) return null;
  const listed = cutAt(text.slice(1, -1), /[,;\n]/g).filter(Boolean);
  const isNested = listed.every((row) => /^\[\0+\]$/.test(outline(row)));
  const lines = isNested ? listed.map((row) => row.slice(1, -1)) : cutAt(text.slice(1, -1), /[;\n]/g).filter(Boolean);
  const rows = lines.map((line) => cutAt(line, outline(line).includes(",") || (isColumn && lines.length > 1) ? /,/g : BETWEEN_ENTRIES));
  if (!rows.length || rows.some((row) => row.length !== rows[0].length || row.some((entry) => !entry || entry.includes("\n")))) return null;
  const grid = fitting(emptyGrid(name, rows.length, rows[0].length));
  for (const cell of grid ? cellsOf(grid) : []) Object.assign(cell, fieldOf(unwrapped(rows[cell.row][cell.column], needsBrackets(grid.columns))));
  return grid;
}

// `usual` is the size that the grid has if the text says nothing of it.
function gridText(grid, usual, spell) {
  if (isEmpty(grid)) return sizeOf(grid) === sizeOf(usual) ? "" : `# ${grid.name || "The grid"} is empty, ${sizeOf(grid)}`;
  const entry = (cell) => (cell.value && cell.value !== "0" ? wrapped(spell(cell), needsBrackets(grid.columns)) : "0");
  return `${grid.name && `${grid.name} = `}[${rowsOf(grid).map((row) => row.map(entry).join(", ")).join("; ")}]`;
}

// `before` and `after` make a whole answer of one cell.
function cellFaults(grid, probe, before, after) {
  return cellsOf(grid).filter(({ value }) => value && value !== "0").flatMap((cell) => {
    const fault = !isGiven(cell) ? unfinished("replace the question mark.")
      : faultOfEntry(cell) ?? faultInField(probe, before, cell, after) ?? (cell.isQuoted && overfull());
    const place = `${grid.name ? `${grid.name}, row` : "Row"} ${cell.row + 1}, column ${cell.column + 1}`;
    return fault ? [{ ...fault, place, fields: [cell] }] : [];
  });
}

function gridEditor(label, grid, changed, memory) {
  // A cell keeps its text when the grid shrinks, so a slip of the finger loses nothing.
  const earlier = memory.get(grid.name);
  const isBeyond = ({ rows, columns }, { row, column }) => row >= rows || column >= columns;
  for (const [place, cell] of Object.entries(earlier?.cells ?? {})) if (isBeyond(earlier, cell) && isBeyond(grid, cell)) grid.cells[place] = cell;
  memory.set(grid.name, grid);

  const title = grid.name ? `${label}: ${grid.name}` : label;
  const table = element("div", { class: "cells bracketed" });
  const scroller = element("div", { class: "scroller" }, table);
  const scrolls = element("div", { class: "how", hidden: "" }, "↔ Scroll sideways to see every column.");
  const slot = faultSlot();

  // An input cannot wrap, so a copy that can lies over it, until it is typed in.
  function cellNode(cell) {
    const copy = element("span", { "aria-hidden": "true" });
    const show = () => {
      copy.replaceChildren(...cell.value.replaceAll("-", "−").split(/(?<=[^(^][−+*/])/).flatMap((piece) => [piece, element("wbr")]));
      node.style.setProperty("--length", cell.value.length);
    };
    const onkeydown = (event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      rowsOf(grid)[cell.row + STEPS[event.key]]?.[cell.column].input.focus();
    };
    const onfocus = () => cell.value === "0" && cell.input.select();
    const node = element("div", { class: "cell" }, fieldInput(`${title}, row ${cell.row + 1}, column ${cell.column + 1}`, cell, () => {
      show();
      changed();
    }, { placeholder: "0", onkeydown, onfocus }), copy);
    cell.slot = slot;
    show();
    return node;
  }

  function resize(rows, columns) {
    [grid.rows, grid.columns] = [rows, columns].map((count) => Math.min(Math.max(count, 1), LARGEST_GRID));
    table.style.setProperty("--columns", grid.columns);
    table.replaceChildren(...cellsOf(grid).map(cellNode));
  }

  function resizer(sign, words, rows, columns) {
    const onclick = () => {
      resize(grid.rows + rows, grid.columns + columns);
      changed();
    };
    return button(sign, onclick, { "aria-label": `${title}: ${words}` });
  }

  resize(grid.rows, grid.columns);
  const watcher = new ResizeObserver(() => requestAnimationFrame(() => (scrolls.hidden = scroller.scrollWidth <= scroller.clientWidth + 1)));
  for (const each of [scroller, table]) watcher.observe(each);
  const heading = grid.name ? [element("span", {}, typesetName(grid.name), " =")] : [];
  const node = element("div", { class: "matrix-editor" },
    element("div", { class: "holder" }, ...heading, scroller), scrolls,
    element("div", { class: "buttons" },
      element("span", {}, "Rows"), resizer("−", "remove a row", -1, 0), resizer("+", "add a row", 1, 0),
      element("span", {}, "Columns"), resizer("−", "remove a column", 0, -1), resizer("+", "add a column", 0, 1)),
    slot);
  return { node, resize };
}

const GRID_VIEW = {
  name: "grid",
  fields: cellsOf,
  cut: (part, text) => (text ? emptyGridIn(text) ?? gridIn("", text, part.form.column) : emptyGrid("", 2, 2)),
  join: (part, grid, spell) => gridText(grid, { rows: 2, columns: 2 }, spell),
  agrees: (part, grid, { readAs }) => sizeOf(grid) === sizeOf(gridIn("", readAs, true) ?? {}),
  faults: (part, grid, probe) => cellFaults(grid, probe, "[0, ", "]"),
  editor: (part, grid, changed, memory) => gridEditor(part.label, grid, changed, memory),
};
