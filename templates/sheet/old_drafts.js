// The drafts of earlier releases, which kept each editor's state beside its text, under a name
// with the course's title in it. They are left in place, since the old sheet may be opened again.

function oldGrid(name, { rows = 2, columns = 2, cells = {} }) {
  const grid = emptyGrid(name, rows, columns);
  for (const cell of cellsOf(grid)) cell.value = oneLine(cells[[cell.row, cell.column]] ?? "");
  return grid;
}

function oldModel(part, view, state) {
  const blank = (name) => ({ name, value: oneLine(state.values?.[name] ?? "") });
  const arrowsOn = (name) => (state.bodies?.[name] ?? []).map(({ size, direction }) => ({ value: oneLine(size), direction }));
  if (view === ARROWS_VIEW) return part.bodies.map(([name]) => ({ name, arrows: arrowsOn(name) }));
  if (view === CHOICES_VIEW) return new Set(state.chosen);
  if (view === GRID_VIEW) return oldGrid("", state);
  const item = (name) => (view === MODEL_VIEW && isGrid({ name }) ? oldGrid(name, state.grids?.[name] ?? usualGrid(name, 0)) : blank(name));
  return part.names.map(item);
}

// The one on show was the answer. If that is empty, the other is what the student is missing.
function oldText(part, state) {
  const view = viewOf(part);
  const texts = [view ? textOf(view, part, oldModel(part, view, state)) : "", state.text ?? ""];
  if (state.asText) texts.reverse();
  return texts.find(hasSubstance) ?? texts[0];
}

// Those for this paper under any title. `isNew` is false once `settle` has been called.
function oldDrafts(sheet) {
  const isOfPaper = ([program, , ...paper]) => program === "dashpot" && JSON.stringify(paper) === JSON.stringify([sheet.assignment, sheet.student, sheet.version]);
  return storedNames().filter(([, words]) => isOfPaper(words)).flatMap(([name, [, title]]) => {
    const draft = recalled(name);
    const parts = withText(Object.fromEntries(sheet.parts.map((part) => [part.key, { text: oldText(part, draft?.parts?.[`${part.label} ${part.name}`] ?? {}) }])));
    if (isBlank(parts)) return [];
    const [owner, state] = [ownerOf(sheet.student || (draft.student ?? "")), JSON.stringify(draft.parts)];
    const earlier = draft.settled?.[sheet.tag];
    const settle = (isTaken) => keep(name, { ...draft, settled: { ...draft.settled, [sheet.tag]: { state, isTaken } } });
    return [{ title, owner, parts, isNew: earlier?.state !== state, isTaken: earlier?.isTaken, settle, forget: () => keep(name, null) }];
  });
}
