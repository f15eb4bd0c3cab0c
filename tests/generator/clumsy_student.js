// Random steps on the sheet, checked against a simple model: every field shows what was last typed
// in it, and nothing but an edit or an opening changes the saved text. `state` outlives a reload.
async ([state, steps, keys]) => {
  const random = (count) => Math.floor((state.seed = (state.seed * 48271) % 2147483647) / 2147483647 * count);
  const pick = (items) => items[random(items.length)];
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const saved = () => document.getElementById("text").value;
  const nameOf = (input) => input.getAttribute("aria-label") ?? input.parentNode.textContent;
  const valueOf = (input) => (input.type === "checkbox" ? input.checked : input.value.trim());
  const PIECES = [
    ..."k_1 m1 x1' K2/M1 2 0 -1 1.5 1,5 f_a g W N s rad/s dB up down left none ? ? é".split(" "), ..."()[]{},;:=#%«»\"'+-*/<\\",
    " ", " ", " ", "up the slope", "x_2 = ", "; A = ", "m_2: ", "2a: ", "G2 = ", " # ", "[x1 v1 x2 v2]", "[x1, v1, x2]", "(a, b)",
  ];
  const scribble = () => Array.from({ length: random(5) }, () => pick(PIECES)).join("");
  const fail = (what, ...more) => {
    throw new Error(`${what} after ${JSON.stringify(state.log.slice(-4))}: ${JSON.stringify(more)}\n${saved()}`);
  };

  // An empty cell comes back as the 0 that it stands for, and an arrow's lone ? as no size.
  // A plot's corners come back in rising order, its empty rows not at all, and a unit beside its field.
  function fieldsOf(part) {
    const usual = (name, value) => ((/, column/.test(name) && value === "0") || (/force|sign|line/.test(name) && value === "?") ? "" : value);
    const bare = (input) => (/first line/.test(nameOf(input)) ? valueOf(input).replace(/(?<=[\d.)]) *[A-Za-z]{2,}(?:\/[A-Za-z]+)?$/, "") : valueOf(input));
    const inputs = all("input, select, textarea", part).filter((input) => !/corner/.test(nameOf(input)) && !input.closest("[inert]"));
    return Object.fromEntries(inputs.map((input) => [nameOf(input), usual(nameOf(input), bare(input))]));
  }
  const parts = all(".part");
  const isText = (part) => Boolean(part.querySelector(".quiet") && part.querySelector("textarea"));
  const look = () => ({ text: saved(), parts: parts.map((part) => ({ isText: isText(part), fields: fieldsOf(part) })) });

  function expectAsBefore(earlier, what) {
    if (saved() !== earlier.text) fail(`${what} changed the text`, earlier.text.split("\n").filter((line) => !saved().includes(`${line}\n`)));
    look().parts.forEach(({ isText: nowText, fields }, place) => {
      const old = earlier.parts[place];
      if (nowText && !old.isText) fail(`${what} lost an editor`, old.fields, fields);
      if (nowText !== old.isText) return;
      for (const [name, value] of Object.entries(old.fields)) {
        const isKept = name.startsWith("Answer") ? squeezed(fields[name]) === squeezed(value) : (fields[name] ?? "") === value;
        if (!isKept || (!(name in fields) && /, (column|force)/.test(name))) fail(`${what} changed ${name}`, value, fields[name]);
      }
    });
  }
  const squeezed = (text) => text.replace(/\s+/g, " ");

  function type(input, value) {
    state.log.push([nameOf(input), value]);
    if (input.type === "checkbox") return input.click();
    input.value = value;
    return input.dispatchEvent(new Event(input.matches("select") ? "change" : "input"));
  }

  function press(button) {
    state.log.push(button.getAttribute("aria-label") ?? button.textContent);
    button.click();
  }

  async function open(text) {
    const [files, input, outcome] = [new DataTransfer(), document.getElementById("file"), document.getElementById("outcome")];
    files.items.add(new File([text], "answers.txt"));
    input.files = files.files;
    outcome.replaceChildren();
    await new Promise((resolve) => {
      new MutationObserver(() => outcome.textContent && resolve()).observe(outcome, { childList: true });
      input.dispatchEvent(new Event("change"));
    });
    return outcome.textContent.startsWith("Opened");
  }

  function edit(part) {
    const input = pick(all("input, select, textarea", part).filter((each) => !each.closest("[inert]")));
    if (!input) return;
    const key = keys[part.id];
    const text = () => pick([key, key.replaceAll("; ", "\n"), `${key}\n${scribble()}`, key.slice(0, random(key.length)), scribble(), ""]);
    const before = fieldsOf(part);
    type(input, input.matches("select") ? pick(all("option", input)).value : input.matches("textarea") ? text() : scribble());
    if (part.querySelector(".bode")) return;
    const after = fieldsOf(part);
    for (const [name, value] of Object.entries(before)) if (value && name !== nameOf(input) && after[name] !== value) fail(`an edit changed ${name}`);
  }

  const deeds = [
    edit, edit, edit, edit, edit, edit,
    ...Array(3).fill((part) => {
      const buttons = all("button:not(.quiet)", part).filter((each) => !each.closest("[inert]"));
      if (buttons.length) press(pick(buttons));
    }),
    function switchOnce(part) {
      const text = saved();
      if (part.querySelector(".quiet")) press(part.querySelector(".quiet"));
      if (saved() !== text) fail("switching changed the text", text);
    },
    function switchAndBack(part) {
      if (!part.querySelector(".quiet") || isText(part)) return;
      const before = look();
      for (const _ of [1, 2]) press(part.querySelector(".quiet"));
      expectAsBefore(before, "switching");
    },
    () => state.files.push(look()),
    async function openAndPerhapsUndo() {
      const [file, before] = [pick(state.files), look()];
      state.log.push("open");
      if (!file || !(await open(file.text))) return expectAsBefore(before, "a refused file");
      state.opened += 1;
      expectAsBefore(file, "opening");
      if (saved() === before.text || random(2)) return undefined;
      press(document.querySelector("#undoing button"));
      return expectAsBefore(before, "undoing");
    },
  ];

  window.confirm = () => true;
  if (state.last) expectAsBefore(state.last, "reloading");
  for (let step = 0; step < steps; step += 1) await pick(deeds)(pick(parts));
  return { ...state, log: state.log.slice(-4), files: state.files.slice(-3), last: look() };
}
