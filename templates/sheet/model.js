// A state-space model: the student's own states, and grids that follow their number.
// Its items are grids and lists, in the order of the text, which may add some, such as `u = [f]`.

const MATRIX_NAMES = ["A", "B", "b", "C", "D"];
const isGrid = (item) => MATRIX_NAMES.includes(item.name);
const listsOf = (items) => items.filter((item) => !isGrid(item));
const isStates = ({ name, value }) => name !== "u" && Boolean(value?.startsWith("["));
const listLine = (list, spell) => (list.value ? `${list.name} = ${spell(list)}` : []);
const usualGrid = (name, states) => emptyGrid(name, ("ABb".includes(name) && states) || 2, "AC".includes(name) ? states || 2 : 1);

// The model with plain matrices, cut where an entry of A can be tried out.
function aroundAnEntry(items) {
  const lines = items.flatMap((item) => (isGrid(item) ? [`${item.name} = [0, ${item.name === "A" ? "\0" : 0}; 0, 0]`] : listLine(item, spelling)));
  return lines.join("\n").split("\0");
}

// The matrices and lists of a reading, by name.
const readItems = ({ readAs }) => new Map(cutAt(readAs, /;/g).map((line) => line.split(" = ")).map(([name, text]) => [name, gridIn(name, text ?? "", true)]));

// 0 if neither the student nor the question lists any. A list that cannot be read yet is counted by its commas or spaces.
function stateCount(part, items) {
  const list = listsOf(items).find((each) => part.names.includes(each.name) || isStates(each));
  if (!list?.value) return part.states;
  const reading = readAnswer(part.form, aroundAnEntry(items).join("0"));
  const states = isClean(reading) && readItems(reading).get("x");
  if (states) return states.columns;
  const inner = list.value.replace(/^[[({]|[\])}]['^T]*$/g, "");
  return Math.min(cutAt(inner, /[,;]/.test(inner) ? /[,;]/g : BETWEEN_ENTRIES).filter((state) => /\p{L}/u.test(state)).length, LARGEST_GRID);
}

function itemIn(statement) {
  if (isComment(statement)) return emptyGridIn(statement);
  const [, name, value] = statement.match(/^([A-Za-z]\w*) *=\s*(.*)$/s) ?? [];
  if (MATRIX_NAMES.includes(name)) return value ? gridIn(name, value, name === "b") : { name };
  return name && !value.includes("\n") ? { name, ...fieldOf(value) } : null;
}

// What a grid's size must be, going by the student's own states and other grids.
function sizeFault(grid, grids, states) {
  const filled = (names) => grids.find((other) => names.includes(other.name) && !isEmpty(other));
  const square = filled("A")?.rows === filled("A")?.columns ? filled("A")?.rows : 0;
  const [count, source] = states ? [states, `there ${states > 1 ? `are ${states} states` : "is 1 state"}`] : [square, `A is ${square} by ${square}`];
  const wrong = (reason) => ({ title: "Wrong size: ", reason: `it is ${sizeOf(grid)}, but ${reason}.` });
  if (grid.name !== "A" && sizeOf(grid) === "1 by 1" && cellAt(grid, 0, 0).value === "0") return null; // a zero of any size
  const [rowsFollow, columnsFollow] = ["ABb".includes(grid.name), "AC".includes(grid.name)];
  if (count && ((rowsFollow && grid.rows !== count) || (columnsFollow && grid.columns !== count))) {
    return wrong(`${source}. It needs ${[rowsFollow && "a row", columnsFollow && "a column"].filter(Boolean).join(" and ")} for each state`);
  }
  if (grid.name === "A" && grid.rows !== grid.columns) return wrong("it must be square");
  if (grid.name === "b" && grid.columns > 1 && !filled("CD")) return wrong("it must be one column");
  const [rows, columns] = [filled("C")?.rows ?? grid.rows, filled("B")?.columns ?? grid.columns];
  return grid.name === "D" && sizeOf(grid) !== sizeOf({ rows, columns }) ? wrong("it needs as many rows as C, and as many columns as B") : null;
}

function listFault(items, probe) {
  const text = aroundAnEntry(items).join("0");
  const fault = faultIn(text, probe(text));
  if (!fault) return null;
  const given = listsOf(items).filter(({ value }) => value);
  const lines = [...text].slice(0, fault.position).join("").split("\n");
  const list = given.find(({ name }) => text.split("\n")[lines.length - 1]?.startsWith(`${name} = `)) ?? given[0];
  const position = Math.max([...lines.at(-1)].length - `${list.name} = `.length, 0);
  const own = !isGiven(list) ? unfinished("replace the question mark.") : list.isQuoted ? overfull() : { ...fault, text: [...list.value], position };
  return { ...own, place: list.name, fields: [list] };
}

const MODEL_VIEW = {
  name: "grids",
  fields: (items) => items.flatMap((item) => (isGrid(item) ? cellsOf(item) : [item])),
  spelt: (part, readAs) => readAs.replace(/^x = /, (same) => (isGrid({ name: part.names[0] }) ? same : `${part.names[0]} = `)),

  cut(part, text) {
    // A matrix may run over several lines.
    const lines = text.split(/\n(?=\s*(?:[A-Za-z]\w* *=|#))/);
    const starts = (rest) => assignmentIn(rest, [...part.names, ...MATRIX_NAMES, "u"]).name;
    const items = lines.flatMap((line) => cutAt(line, /[;,]/g, starts)).filter(Boolean).map(itemIn);
    if (items.some((item) => !item?.name) || new Set(items.map(({ name }) => name)).size < items.length) return null;
    let next = 0;
    for (const name of part.names) {
      const standsIn = (item) => (isGrid({ name }) ? "Bb".includes(name) && ["B", "b"].includes(item.name) : isStates(item));
      const found = [(item) => item.name === name, standsIn].map((fits) => items.findIndex(fits)).find((place) => place >= 0);
      if (found === undefined) items.splice(next, 0, { name, value: "" });
      next = (found ?? next) + 1;
    }
    const states = stateCount(part, items);
    return items.map((item) => (isGrid(item) && !item.cells ? usualGrid(item.name, states) : item));
  },

  join(part, items, spell) {
    const states = stateCount(part, items);
    return items.flatMap((item) => (isGrid(item) ? gridText(item, usualGrid(item.name, states), spell) || [] : listLine(item, spell))).join("\n");
  },

  agrees(part, items, reading) {
    const read = readItems(reading);
    return items.filter((item) => isGrid(item) && !isEmpty(item)).every((grid) => sizeOf(grid) === sizeOf(read.get(grid.name) ?? {}));
  },

  faults(part, items, probe) {
    if (!this.fields(items).some(isGiven)) return [];
    const [grids, ofList] = [items.filter(isGrid), listFault(items, probe)];
    const [states, around] = [ofList ? 0 : stateCount(part, items), aroundAnEntry(ofList ? grids : items)];
    return items.flatMap((item) => {
      const whole = (fault) => (fault ? [{ ...fault, place: item.name, fields: isGrid(item) ? cellsOf(item) : [item] }] : []);
      if (ofList?.fields[0] === item) return [ofList];
      if (!isGrid(item)) return whole(!item.value && part.names.includes(item.name) && unfinished("list your states."));
      if (isEmpty(item)) return whole(part.names.includes(item.name) && unfinished("the grid is empty. If it is all zeros, type 0 in one cell."));
      return [...cellFaults(item, probe, ...around), ...whole(sizeFault(item, grids, states))];
    });
  },

  editor(part, items, changed, memory) {
    const editors = new Map(items.filter(isGrid).map((grid) => [grid, gridEditor(part.label, grid, changed, memory)]));
    let states = stateCount(part, items);
    // The list is short for a while as it is retyped, so a grid never shrinks over an entry.
    function follow() {
      const earlier = states;
      states = stateCount(part, items);
      for (const [grid, { resize }] of states && states !== earlier ? editors : []) {
        const entries = cellsOf(grid).filter(({ value }) => value && value !== "0");
        const needed = (side) => Math.max(states, ...entries.map((cell) => cell[side] + 1));
        resize("ABb".includes(grid.name) ? needed("row") : grid.rows, "AC".includes(grid.name) ? needed("column") : grid.columns);
      }
      changed();
    }
    const example = ({ name }) => (part.names.includes(name) ? { placeholder: "[first state, second state, …]" } : {});
    const nodes = items.map((item) => editors.get(item)?.node ?? element("div", { class: "named" }, ...blankRow(part, item, follow, example(item))));
    return { node: element("div", { class: "model" }, ...nodes) };
  },
};
