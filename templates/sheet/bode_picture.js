// The picture of a student's straight-line plot. Its axes follow that plot, and never the key.

const AXES = { width: 420, height: 250, left: 46, right: 404, top: 10, bottom: 212 };
const UNIT_SIZES = new Map([
  ["krad/s", 1e3], ["Hz", 2 * Math.PI], ["kHz", 2e3 * Math.PI], ["MHz", 2e6 * Math.PI], ["dB/octave", Math.log2(10)],
  ...["rad/s", "1/s", "dB", "dB/decade", "dB/dec"].map((unit) => [unit, 1]),
]);

// In rad/s, dB or dB a decade. NaN if it is no plain number in a usual unit.
function plainValue({ number, unit }) {
  const typed = number.trim().replace("−", "-").replace(/\*10\^\(?(-?\d+)\)?$/, "e$1");
  const value = /^[-+]?[\d.]+(e[-+]?\d+)?$/i.test(typed) ? Number(typed) * UNIT_SIZES.get(unit) : NaN;
  return Math.abs(value) < 1e12 ? value : NaN;
}

// The line as far as it is known: its corners in decades, and its level at any decade.
function knownLine({ gain: [gain], corners, slopes }) {
  const typed = plainValue({ ...gain, unit: gain.unit || "dB" });
  const height = !gain.unit && typed > 0 ? 20 * Math.log10(typed) : typed; // a bare gain is a ratio
  const [steep, bends] = [slopes.map(plainValue), corners.map((corner) => Math.log10(plainValue(corner)))];
  const unknown = bends.findIndex((bend, place) => !(Math.abs(bend) < 12) || Number.isNaN(steep[place + 1]));
  const known = unknown < 0 ? bends : bends.slice(0, unknown);
  const first = (decade) => height + steep[0] * decade;
  const level = (decade) => known.reduce((sum, bend, place) => sum + (steep[place + 1] - steep[place]) * Math.max(decade - bend, 0), first(decade));
  const end = unknown < 0 ? Infinity : bends[unknown];
  return { bends: bends.filter((bend) => Math.abs(bend) < 12), first, level, end, isDrawn: Math.abs(first(1)) < 1e4 };
}

function bodePicture(plot, addCorner) {
  const { width, height, left, right, top, bottom } = AXES;
  const { bends, first, level, end, isDrawn } = knownLine(plot);
  const [low, high] = [Math.floor(Math.min(-1, ...bends.map((x) => x - 0.5))), Math.ceil(Math.max(3, ...bends.map((x) => x + 0.5)))];
  const stop = Math.abs(end) < 12 ? end : high;
  const turns = isDrawn ? [low, ...bends.filter((bend) => bend < stop), stop] : [];
  const levels = [-30, 30, ...turns.map(level), ...(isDrawn ? [first(0)] : [])];
  const step = 20 * Math.ceil((Math.max(...levels) - Math.min(...levels)) / 160);
  const [floor, ceiling] = [step * Math.floor(Math.min(...levels) / step - 0.1), step * Math.ceil(Math.max(...levels) / step + 0.1)];
  const x = (decade) => left + ((right - left) * (decade - low)) / (high - low);
  const y = (decibels) => bottom - ((bottom - top) * (decibels - floor)) / (ceiling - floor);
  const series = (from, to, by) => Array.from({ length: Math.round((to - from) / by) + 1 }, (_, count) => from + count * by);
  const upright = (decade) => `M${x(decade)} ${top}V${bottom}`;
  const path = (kind, pieces) => svgElement("path", { class: kind, d: pieces.join("") });
  const words = (text, attributes) => svgElement("text", { "text-anchor": "middle", ...attributes }, text);
  const dot = (kind, decade, decibels) => svgElement("circle", { class: kind, cx: x(decade), cy: y(decibels), r: 3.5 });
  const [decades, rules] = [series(low, high, 1), series(floor, ceiling, step)];
  const onclick = (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    const share = (((event.clientX - box.left) * width) / box.width - left) / (right - left);
    const frequency = 10 ** (low + share * (high - low));
    const isOnARule = Math.abs(frequency.toPrecision(1) / frequency - 1) < 0.06;
    if (share >= 0 && share <= 1) addCorner(Number(frequency.toPrecision(isOnARule ? 1 : 2)));
  };
  const alt = isDrawn ? "Your straight-line plot, drawn from the values in the fields." : "Empty axes for your straight-line plot.";
  return svgElement("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": alt, onclick },
    path("minor", decades.slice(0, -1).flatMap((decade) => series(2, 9, 1).map((times) => upright(decade + Math.log10(times))))),
    path("major", [...decades.map(upright), ...rules.map((decibels) => `M${left} ${y(decibels)}H${right}`)]),
    ...decades.filter((decade) => decade % Math.ceil(decades.length / 9) === 0).map((decade) =>
      words(Math.abs(decade - 0.5) < 3 ? String(Number(`1e${decade}`)) : `1e${decade}`, { x: x(decade), y: bottom + 16 })),
    ...rules.map((decibels) => words(String(decibels).replace("-", "−"), { x: left - 4, y: y(decibels) + 4, "text-anchor": "end" })),
    words("ω (rad/s)", { x: (left + right) / 2, y: height - 4 }),
    words("gain (dB)", { transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)` }),
    path("guide", [...bends.map(upright), ...(isDrawn && bends[0] < 0 ? [`M${x(bends[0])} ${y(first(bends[0]))}L${x(0)} ${y(first(0))}`] : [])]),
    path("line", turns.map((decade, place) => `${place ? "L" : "M"}${x(decade)} ${y(level(decade))}`)),
    ...turns.slice(1, -1).map((decade) => dot("corner", decade, level(decade))),
    ...(isDrawn ? [dot("start", 0, first(0))] : []),
    ...(isDrawn ? [] : [words("Fill in the first line to see your plot.", { class: "note", x: (left + right) / 2, y: top + 28 })]));
}
