// One variant on the page: each part's editor, with its Check button, verdict and worked solution.

const CHECKING_DELAY = 200; // milliseconds, so that a quick verdict comes with no flicker
const NOT_STARTED = "Your answer is kept. Check your connection and try again. If that does not help, reload the page or use a newer browser.";
const NOT_LOADED = "This could not be loaded. Check your connection, and reload the page: your answers are kept.";
let checks = Promise.resolve(); // the grader takes one at a time

// `changed` is called after each change to `work`, and `scored` with the share of the points.
function showVariant(data, solutionsPath, work, changed, scored) {
  let solutions;
  const worked = () => (solutions ??= loadedData(solutionsPath).catch((fault) => {
    solutions = null;
    throw fault;
  }));
  byId("variant").innerHTML = data.html;
  const remarks = element("div");
  byId("variant").append(remarks);
  const parts = data.parts.map(practisedPart);
  const typed = parts.filter((part) => part.answer);

  function practisedPart(spec) {
    const state = (work.parts[spec.name] ??= {});
    const part = { spec, state, verdict: null, withCause: false, isAwaited: state.checked };
    const outcome = element("div", { class: "outcome", role: "status" });
    const solution = element("div");
    const named = (words) => ({ "aria-label": `${words}, ${spec.label}` });
    const cause = button("Show the cause", () => {
      part.withCause = true;
      part.show();
      checker.focus();
    }, { ...named("Show the cause"), hidden: "" });
    const checker = button("Check", () => {
      state.checked = true;
      delete state.stopped;
      Object.assign(part, { withCause: false, isAwaited: true });
      changed();
      check();
    }, { ...named("Check"), class: "primary" });
    const opener = button("Worked solution", openSolution, { ...named("Worked solution"), "aria-expanded": "false" });

    async function openSolution() {
      const opens = !solution.firstChild;
      opener.setAttribute("aria-expanded", opens);
      try {
        solution.innerHTML = opens ? (await worked()).parts[spec.name] : "";
        state.opened = true;
        changed();
        showRemarks();
      } catch {
        solution.replaceChildren(callout("wrong", "", NOT_LOADED));
      }
    }

    part.say = (node) => outcome.replaceChildren(node);
    part.show = () => {
      const node = verdictNode(part.verdict, part.withCause, state.checked);
      const isLate = state.checked && state.helped && part.verdict.credit > (state.earned ?? 0);
      if (isLate) node.lastChild.append(" You opened its solution, so this adds no points. Take a new variant for those.");
      if (node.textContent !== outcome.textContent) part.say(node); // or a screen reader says it again
      cause.hidden = part.withCause || !hasCause(part.verdict);
      if (state.checked && part.withCause && spec.bodies.length) part.answer.markArrows(part.verdict.arrows);
    };

    const controls = element("div", { class: "controls", id: `check-${spec.label}` },
      element("div", { class: "buttons" }, ...(spec.manual ? [] : [checker]), opener), outcome, cause, solution);
    const editor = byId(`part-${spec.label}`);
    ignoreSecondClicks(controls);
    part.reveal = () => {
      const { top, bottom } = checker.getBoundingClientRect();
      const isInUse = controls.parentNode.contains(document.activeElement) && bottom > 0 && top < innerHeight;
      if (isInUse) outcome.scrollIntoView({ block: "nearest" });
    };
    if (spec.manual) {
      byId("variant").querySelectorAll(".question")[data.parts.indexOf(spec)].append(controls);
      return part;
    }
    editor.after(controls);
    editor.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && checker.click());
    let before;
    part.answer = showPart(spec, (state.answer ??= {}), () => {
      if (part.answer.typed !== before) {
        before = part.answer.typed;
        Object.assign(state, { checked: undefined, stopped: undefined, helped: state.opened });
        part.isAwaited = false;
        if (part.verdict) part.show();
        else part.say("");
      }
      changed();
    });
    before = part.answer.typed;
    return part;
  }

  function tellWaiting(tone, title, words = "") {
    for (const part of typed) if (part.isAwaited) part.say(callout(tone, title, words));
  }

  function check() {
    const timer = setTimeout(tellWaiting, CHECKING_DELAY, "note", "Checking…");
    checks = checks.then(grade).catch(() => tellWaiting("wrong", "The grader could not be started", NOT_STARTED));
    checks.then(() => clearTimeout(timer));
  }

  // Every checked part is graded again, since it may follow from one that has changed.
  async function grade() {
    const wanted = typed.slice(0, typed.findLastIndex((part) => part.state.checked) + 1);
    const texts = wanted.map((part) => part.answer.typed);
    // An answer that stopped the grader is tried again only when its own button is pressed.
    const answers = wanted.map(({ state, answer }) => (state.stopped ? null : handedIn(answer.typed)));
    await graded(data.grading, answers, (place, verdict) => {
      const part = wanted[place];
      if (part.answer.typed !== texts[place]) return;
      if (verdict.status === "stopped") part.state.stopped = true;
      if (!part.state.checked) return;
      const { isAwaited } = part;
      Object.assign(part, { verdict, isAwaited: false });
      if (!part.state.helped) part.state.earned = verdict.credit ?? 0;
      part.show();
      if (isAwaited) part.reveal();
    });
    if (!wanted.length) return;
    const points = total(typed, (part) => part.spec.points);
    scored(points ? total(typed, (part) => part.spec.points * (part.state.earned ?? 0)) / points : 1);
    showRemarks();
  }

  // They may give any part's answer away, so they come last.
  async function showRemarks() {
    if (!parts.every(({ state }) => state.opened || state.earned === 1)) return;
    const html = (await worked().catch(() => null))?.remarks;
    if (html) remarks.innerHTML = `<h3>About this problem</h3>${html}`;
  }

  check();
}
