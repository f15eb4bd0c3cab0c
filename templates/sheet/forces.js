// Free-body diagrams: an arrow is added by a button, or by a tap on that side of the body.

const HEADINGS = { right: 0, up: 90, left: 180, down: 270, "up the slope": 30, "down the slope": 210 };
const TURNS = { counterclockwise: 1, clockwise: -1 };
const POINTERS = "→↗↑↖←↙↓↘";
const DIAGRAM = { width: 340, half: 36, length: 42, apart: 22 };
const INK = { stroke: "#a8261d", "stroke-width": 2, fill: "none", "stroke-linecap": "round" };

function forcesEditor(part, state, changed) {
  const stored = (state.bodies ??= {});
  const bodies = part.bodies.map(([name, directions]) => bodyEditor(part, name, directions, (stored[name] ??= []), changed));
  return {
    node: element("div", {}, ...bodies.map((body) => body.node)),
    text: () => bodies.map((body) => body.text()).filter(Boolean).join("\n"),
  };
}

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

function bodyEditor(part, name, directions, arrows, changed) {
  const headings = headingsOf(part);
  const title = `${part.label}: ${name}`;
  const diagram = element("div", { class: "diagram", "aria-hidden": "true" });
  const list = element("div");
  const options = directions.map((direction) => [direction, `${pointer(direction, headings)} ${direction}`]);

  function update() {
    drawBody(diagram, name, directions, arrows, headings, (size) => readAlone(part, size));
    changed();
  }

  function row(arrow, index) {
    const label = `${title}, force ${index + 1}`;
    const set = (field) => (value) => {
      arrow[field] = value;
      update();
    };
    const remove = () => {
      arrows.splice(index, 1);
      list.replaceChildren(...arrows.map(row));
      adders.querySelector("button").focus();
      update();
    };
    return element("div", { class: directions.some((direction) => direction.length > 5) ? "arrow long" : "arrow" },
      textInput(label, arrow.size, set("size"), { placeholder: "its size" }),
      dropDown(`${label}, direction`, options, arrow.direction, set("direction")),
      button("✕", remove, { "aria-label": `${label}: remove` }));
  }

  function add(direction) {
    arrows.push({ direction, size: "" });
    list.append(row(arrows.at(-1), arrows.length - 1));
    list.lastChild.firstChild.focus();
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
  drawBody(diagram, name, directions, arrows, headings, (size) => readAlone(part, size));
  const sized = () => arrows.filter((arrow) => arrow.size.trim());
  return {
    node: element("div", { class: "body" }, diagram, element("div", { class: "arrows" }, list, prompt, adders)),
    text: () => (sized().length ? `${name}: ${sized().map((arrow) => `${arrow.size.trim()} ${arrow.direction}`).join(", ")}` : ""),
  };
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

function drawBody(diagram, name, directions, arrows, headings, typesetSize) {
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
  const outward = (away) => polar(1.2, away).map(Math.round);
  diagram.replaceChildren(
    svgElement("svg", { viewBox: `${-width / 2} ${-height / 2} ${width} ${height}` }, outline, ...drawn.flatMap(({ shapes }) => shapes)),
    label(typesetName(name), [0, 0], [0, 0], "name"),
    ...drawn.map(({ at, away }, index) => label(typesetSize(arrows[index].size), at, outward(away))),
  );
}
