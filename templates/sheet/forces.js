// Free-body diagrams: an arrow is added by a button, or by a tap on that side of the body.

const HEADINGS = { right: 0, up: 90, left: 180, down: 270, "up the slope": 30, "down the slope": 210 };
const TURNS = { counterclockwise: 1, clockwise: -1 };
const POINTERS = "→↗↑↖←↙↓↘";
const DIAGRAM = { width: 340, half: 36, length: 42, apart: 22 };
const INK = { stroke: "currentColor", "stroke-width": 2, fill: "none", "stroke-linecap": "round" };
const DIRECTION_WORD = /\b(?:up|down|left|right|c?cw)|clockwise/i;
const directionsOf = (part, name) => part.bodies.find(([body]) => body === name)[1];
const headingOf = (part, statement) => bodyNamed(part, statement.match(/^([\p{L}\d_{} ]+):/u)?.[1] ?? UNFILLED);

function arrowIn(piece, directions) {
  const direction = directions.find((each) => piece.endsWith(` ${each}`));
  const size = direction && piece.slice(0, -direction.length).trim();
  return direction && { ...fieldOf(size === UNFILLED ? "" : size), direction };
}

function faultOfArrow(part, probe, name, arrow, definitions) {
  if (!isGiven(arrow)) return unfinished("type the size of this arrow, or remove it.");
  const [before, after] = [`${definitions.map((line) => `${line}\n`).join("")}${name}: `, ` ${arrow.direction}`];
  const fault = faultInField(probe, before, arrow, after);
  const read = probe(before + arrow.value + after)?.value?.arrows ?? [];
  if (!fault && !arrow.isQuoted && read.length === 1) return arrowFault(part, name, read[0]);
  if (DIRECTION_WORD.test(arrow.value.replace(/\\(?:left|right)/g, ""))) return unreadable("type only the size here, and choose the direction beside it.");
  return faultOfEntry(arrow) ?? fault ?? unreadable("an arrow has one size. Add an arrow for each force.");
}

// Its model is a list of bodies, each with its `arrows`, which are the fields.
const ARROWS_VIEW = {
  name: "arrows",
  fields: (bodies) => bodies.flatMap(({ arrows }) => arrows),

  cut(part, text) {
    const bodies = part.bodies.map(([name]) => ({ name, arrows: [] }));
    const headed = part.bodies.length === 1 && text && !text.includes(":") && !hasComment(text) ? `${bodies[0].name}: ${text}` : text;
    for (const statement of statementsOf(headed, /;/g, (rest) => headingOf(part, rest))) {
      const body = bodies.find(({ name }) => name === headingOf(part, statement));
      if (!body) return null;
      const listed = statement.slice(statement.indexOf(":") + 1).trim();
      body.hasNone = listed === "none";
      if (listed && !body.hasNone) body.arrows.push(...cutAt(listed, /,/g).map((piece) => arrowIn(piece, directionsOf(part, body.name))));
    }
    return bodies.every(({ arrows }) => arrows.every(Boolean)) ? bodies : null;
  },

  join(part, bodies, spell) {
    const listed = (arrows) => arrows.map((arrow) => `${isGiven(arrow) ? spell(arrow) : UNFILLED} ${arrow.direction}`).join(", ");
    return bodies.filter(({ arrows, hasNone }) => arrows.length || hasNone).map(({ name, arrows }) => `${name}: ${listed(arrows) || "none"}`).join("\n");
  },

  spelt: (part, readAs) => (part.bodies.length === 1 && !readAs.includes("; ") ? readAs.replace(/^[^:]*: /, "") : readAs),

  meaning(part, { value: { arrows } }) {
    const owners = ownersOf(part, arrows);
    const on = (name) => arrows.filter((_, place) => owners[place] === name).map(({ size, direction }) => [size, direction]);
    return [...part.bodies.map(([name]) => on(name)), on(undefined)];
  },

  agrees(part, bodies, reading) {
    const read = this.meaning(part, reading);
    return bodies.every(({ arrows }, place) => `${arrows.map(({ direction }) => direction)}` === `${read[place].map(([, direction]) => direction)}`);
  },

  faults(part, bodies, probe) {
    const arrows = this.fields(bodies);
    // An arrow may use a name that another defines, as in `T = k x`.
    const defining = arrows.filter(({ value, direction }) => /^\w+ *=[^,;]*$/.test(value) && isClean(probe(`${value} ${direction}`)));
    return bodies.flatMap((body) => {
      if (!body.arrows.length) return body.hasNone || !arrows.length ? [] : [{ ...unfinished("it has no arrow yet."), place: body.name, fields: [body] }];
      return body.arrows.flatMap((arrow, index) => {
        const fault = faultOfArrow(part, probe, body.name, arrow, defining.filter((other) => other !== arrow).map(({ value }) => value));
        return fault ? [{ ...fault, place: `${body.name}, arrow ${index + 1}`, fields: [arrow] }] : [];
      });
    });
  },

  editor(part, bodies, changed) {
    const editors = bodies.map((body) => bodyEditor(part, body, changed));
    return {
      node: element("div", {}, ...editors.map(({ node }) => node)),
      // The grader passes over an arrow with no size, and so does not count it.
      markArrows: (wrong) => bodies.forEach(({ name, arrows }, place) =>
        editors[place].mark(wrong.filter(([body]) => body === name).map(([, index]) => arrows.indexOf(arrows.filter(isGiven)[index])))),
    };
  },
};

function headingsOf(part) {
  const headings = { ...HEADINGS, ...part.angles };
  const slope = headings["up the slope"];
  const outward = slope < 90 ? slope + 90 : slope - 90;
  return { "out of the slope": outward, "into the slope": outward + 180, ...headings };
}

function pointer(direction, headings) {
  if (direction in TURNS) return TURNS[direction] > 0 ? "↺" : "↻";
  return direction in headings ? POINTERS[Math.round(((headings[direction] + 360) % 360) / 45) % 8] : "";
}

function bodyEditor(part, body, changed) {
  const { name, arrows } = body;
  const [directions, headings] = [directionsOf(part, name), headingsOf(part)];
  const title = `${part.label}: ${name}`;
  const diagram = element("div", { class: "diagram", "aria-hidden": "true" });
  const list = element("div");
  const options = directions.map((direction) => [direction, `${pointer(direction, headings)} ${direction}`]);

  // Draws the diagram, with the arrows at these places marked as wrong.
  function mark(wrong) {
    drawBody(diagram, name, directions, arrows, headings, (size) => readAlone(part, size || UNFILLED), wrong);
    arrows.forEach((arrow, index) => {
      arrow.input.parentNode.classList.toggle("marked", wrong.includes(index));
      arrow.input.parentNode.querySelector(".verdict").hidden = !wrong.includes(index);
    });
  }

  function update() {
    body.hasNone = false;
    mark([]);
    changed();
  }

  function row(arrow, index) {
    const label = `${title}, force ${index + 1}`;
    const turn = (direction) => {
      arrow.direction = direction;
      update();
    };
    const remove = () => {
      arrows.splice(index, 1);
      list.replaceChildren(...arrows.map(row));
      adders.querySelector("button").focus();
      update();
    };
    arrow.slot = faultSlot();
    return element("div", { class: directions.some((direction) => direction.length > 5) ? "arrow long" : "arrow" },
      fieldInput(label, arrow, update, { placeholder: "its size" }),
      dropDown(`${label}, direction`, options, arrow.direction, turn),
      button("✕", remove, { "aria-label": `${label}: remove` }),
      element("div", { class: "verdict", hidden: "" }, "✗ This arrow is wrong."), arrow.slot);
  }

  function add(direction) {
    arrows.push({ direction, value: "" });
    list.append(row(arrows.at(-1), arrows.length - 1));
    arrows.at(-1).input.focus();
    update();
  }

  diagram.addEventListener("click", (event) => {
    const box = diagram.getBoundingClientRect();
    const x = event.clientX - box.left - box.width / 2;
    const y = box.top + box.height / 2 - event.clientY;
    const nearness = (direction) => (direction in TURNS
      ? -TURNS[direction] * x * 0.6
      : x * Math.cos(radians(headings[direction] ?? 0)) + y * Math.sin(radians(headings[direction] ?? 0)));
    add(directions.reduce((best, other) => (nearness(other) > nearness(best) ? other : best)));
  });

  const adders = element("div", { class: "buttons" }, ...options.map(([direction, shown]) =>
    button(shown, () => add(direction), { "aria-label": `${title}: add a force, ${direction}` })));
  const load = directions.every((direction) => direction in TURNS) ? "torque" : "force";
  const prompt = element("div", { class: "how" }, `Add a ${load} on `, typesetName(name), ":");
  list.append(...arrows.map(row));
  ignoreSecondClicks(list);
  mark([]);
  Object.assign(body, { input: adders.firstChild, slot: faultSlot() });
  return { node: element("div", { class: "body" }, diagram, element("div", { class: "arrows" }, list, prompt, adders, body.slot)), mark };
}

const radians = (degrees) => (degrees * Math.PI) / 180;
const polar = (radius, degrees) => [radius * Math.cos(radians(degrees)), -radius * Math.sin(radians(degrees))];
const moved = ([x, y], [dx, dy]) => [x + dx, y + dy];

function arrowhead(tip, heading) {
  const corners = [tip, moved(tip, polar(10, heading + 157)), moved(tip, polar(10, heading - 157))];
  return svgElement("polygon", { ...INK, fill: INK.stroke, "stroke-width": 1, points: corners.join(" ") });
}

// Each gives its shapes, and where its label goes: a point, and the heading away from that point.
function straightArrow(heading, index, count) {
  const isUpright = Math.abs(Math.sin(radians(heading))) > 0.8;
  const apart = Math.min(isUpright ? 16 : DIAGRAM.apart, (2 * DIAGRAM.half) / count);
  const root = moved(polar(DIAGRAM.half, heading), polar((index - (count - 1) / 2) * apart, heading - 90));
  // Upright arrows stand close, so each is longer than the last, and is labelled at its side.
  const tip = moved(root, polar(isUpright ? 26 + 18 * index : DIAGRAM.length, heading));
  const shapes = [svgElement("polyline", { ...INK, points: `${root} ${tip}` }), arrowhead(tip, heading)];
  const side = Math.sin(radians(heading)) > 0 ? 180 : 0;
  if (!isUpright || count === 1) return { shapes, at: moved(tip, polar(4, heading)), away: heading };
  return { shapes, at: moved(moved(tip, polar(7, side)), polar(-4, heading)), away: side };
}

function curvedArrow(sense, index) {
  const radius = DIAGRAM.half + 14 + 13 * index;
  const [start, end] = [90 + sense * 12, 90 + sense * (62 - 11 * index)];
  const arc = `M ${polar(radius, start)} A ${radius} ${radius} 0 0 ${sense > 0 ? 0 : 1} ${polar(radius, end)}`;
  const shapes = [svgElement("path", { ...INK, d: arc }), arrowhead(polar(radius, end), end + sense * 85)];
  return { shapes, at: moved(polar(radius, end), [-sense * 9, 0]), away: sense > 0 ? 180 : 0 };
}

function drawBody(diagram, name, directions, arrows, headings, typesetSize, wrong) {
  const drawn = arrows.map((arrow) => {
    const alike = arrows.filter((other) => other.direction === arrow.direction);
    const index = alike.indexOf(arrow);
    return arrow.direction in TURNS
      ? curvedArrow(TURNS[arrow.direction], index)
      : straightArrow(headings[arrow.direction] ?? 0, index, alike.length);
  });
  const { width, half } = DIAGRAM;
  const height = 2 * Math.max(half + 30, ...drawn.map(({ at }) => Math.abs(at[1]) + 22));
  const slope = directions.includes("up the slope") ? headings["up the slope"] : 0;
  const look = { fill: "#e9eef6", stroke: "#15181c", "stroke-width": 1.5 };
  const outline = directions.some((direction) => direction in TURNS)
    ? svgElement("circle", { ...look, r: half })
    : svgElement("rect", { ...look, x: -half, y: -half, width: 2 * half, height: 2 * half, transform: `rotate(${-slope})` });
  const label = (content, [x, y], [across, down], kind = "") => {
    const made = element("span", { class: kind }, content);
    made.style.left = `${50 + (100 * x) / width}%`;
    made.style.top = `${50 + (100 * y) / height}%`;
    made.style.transform = `translate(${50 * across - 50}%, ${50 * down - 50}%)`;
    return made;
  };
  const marking = (index) => (wrong.includes(index) ? "marked" : "");
  const outward = (away) => polar(1.2, away).map(Math.round);
  diagram.replaceChildren(
    svgElement("svg", { viewBox: `${-width / 2} ${-height / 2} ${width} ${height}` }, outline, ...drawn.map(({ shapes }, index) => svgElement("g", { class: marking(index) }, ...shapes))),
    label(typesetName(name), [0, 0], [0, 0], "name"),
    ...drawn.map(({ at, away }, index) => label(typesetSize(arrows[index].value), at, outward(away), marking(index))),
  );
}
