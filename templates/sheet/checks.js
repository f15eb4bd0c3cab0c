// Answers that can be read, but that the grader cannot use. Nothing here knows what is right.

const QUANTITY = { kind: "quantity", symbols: [], varying: [] };

// `unit` is the one that the box shows as an example.
function unitFault(unit, reading) {
  if (!unit || !reading?.value?.dimensions) return null;
  const wanted = readAnswer(QUANTITY, `1 ${unit}`).value.dimensions;
  if (reading.value.dimensions.some((dimension) => wanted.includes(dimension))) return null;
  return { title: "Wrong kind of unit: ", reason: `\`${reading.value.unit}\` cannot be converted to \`${unit}\`.` };
}

// These follow grader/kinds/forces.
const BODY_NOUNS = /^(?:mass|body|block|cart|dis[ck]|gear|wheel|rotor|node|junction|pulley|pendulum|link|rod|bar)/;
const LEVEL = ["right", "left", "up", "down"];
const ON_A_SLOPE = ["up the slope", "down the slope"];
const ANYWHERE = ["up", "down", "clockwise", "counterclockwise", "out of the slope", "into the slope"];

// The body that a heading stands for, however it is spelt.
function bodyNamed(part, heading) {
  const names = part.bodies.map(([name]) => name);
  const typed = heading.replace(/[_{} ]/g, "");
  const short = typed.toLowerCase().replace(BODY_NOUNS, "");
  const spellings = (name) => [name, ...(part.frames[name]?.aliases ?? [])].map((each) => each.replace(/[_ ]/g, ""));
  const tests = [
    (name) => spellings(name).includes(typed),
    (name) => spellings(name).some((each) => [typed.toLowerCase(), short].includes(each.toLowerCase())),
    (name) => short && short === name.replace(/^[^_]*_?/, ""),
    () => !short && names.length === 1,
  ];
  return tests.map((fits) => names.filter(fits)).find((found) => found.length === 1)?.[0];
}

// The body of each arrow. With one body and one heading, the heading may be anything.
function ownersOf(part, arrows) {
  const isAlone = part.bodies.length === 1 && arrows.every(({ body }) => body === arrows[0].body);
  return arrows.map(({ body }) => (isAlone ? part.bodies[0][0] : bodyNamed(part, body)));
}

function isDirection({ slope, rises, axes, toward }, direction) {
  const [, axis] = direction.match(/^along [-+](.*)$/) ?? [];
  if (axis !== undefined) return axes.includes(axis) || axes.filter((each) => ["", each.split("_")[0]].includes(axis)).length === 1;
  const [, place] = direction.match(/^(?:toward|away from) the (.*)$/) ?? [];
  if (place) return toward.includes(place);
  return ANYWHERE.includes(direction) || (slope && ON_A_SLOPE.includes(direction)) || ((!slope || rises) && LEVEL.includes(direction));
}

// Across its motion, a body's weight may go by its name alone.
function isAlongTheMotion({ slope, moves }, direction) {
  const axisOf = (words) => words.replace(/^counter/, "").replace(/^left$/, "right").replace(/^down/, "up");
  if (direction.endsWith(" of the slope") || direction === "into the slope") return false;
  return slope || moves.some((words) => axisOf(words) === axisOf(direction));
}

function arrowFault(part, owner, { body, size, direction, isNormal, hasWeight }) {
  const names = part.bodies.map(([name]) => `\`${name}:\``).join(", ");
  if (names && !owner) return unreadable(`${body ? `there is no body \`${body}\`` : `\`${size}\` is on no body`}. Begin each line with one of ${names}`);
  const frame = part.frames[owner];
  const offered = part.bodies.find(([name]) => name === owner)?.[1].join(", ");
  if (!direction) return isNormal ? null : unreadable(`\`${size}\` has no direction. Write one after it${offered ? `: ${offered}` : ""}.`);
  if (frame && !isDirection(frame, direction)) return unreadable(`\`${direction}\` is not a direction for ${owner}. Choose from ${offered}.`);
  return hasWeight && frame && isAlongTheMotion(frame, direction) ? unreadable(`\`${size}\` only names the weight. Give its size in the symbols of the problem.`) : null;
}

// The first such fault of an answer as a whole.
function faultOfSense(part, reading) {
  if (part.kind !== "forces") return unitFault(part.units[""], reading);
  const arrows = reading?.value?.arrows ?? [];
  const owners = ownersOf(part, arrows);
  return arrows.map((arrow, place) => arrowFault(part, owners[place], arrow)).find(Boolean) ?? null;
}
