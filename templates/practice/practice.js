// The whole page: which problem and variant are on show, and the score.

let shown = null; // { problem, variant, work }

const figure = (number) => String(Math.round(100 * number) / 100);

function keep(atOnce) {
  byId("no-storage").hidden = keepProgress() || Boolean(platform);
  report(atOnce);
  showScores();
}

function showScores() {
  byId("score").textContent = `Best so far: ${figure(earnedPoints())} of ${figure(possiblePoints())}`;
  site.problems.forEach((problem, place) => {
    const tab = byId("problems").children[place];
    const { best } = progressIn(problem);
    tab.lastChild.textContent = problem.points ? `${best === 1 ? "✓ " : ""}${figure(best * problem.points)} of ${figure(problem.points)}` : "";
    tab.setAttribute("aria-current", problem === shown?.problem);
  });
}

async function show(problem, variant = problem.variants.find(({ id }) => id === progressIn(problem).at) ?? problem.variants[0]) {
  const mine = (shown = { problem, variant, work: (progressIn(problem).work[variant.id] ??= { time: 0, parts: {} }) });
  const noun = problem.isRandom ? "system" : "variant";
  const options = problem.variants.map((each, place) => [each.id, `${problem.isRandom ? "System" : "Variant"} ${place + 1} of ${problem.variants.length}`]);
  byId("which").replaceChildren(...options.map(([value, words]) => element("option", { value }, words)));
  byId("which").value = variant.id;
  byId("which").hidden = byId("next").hidden = problem.variants.length < 2;
  byId("next").textContent = `New ${noun}`;
  byId("onward").hidden = problem === site.problems.at(-1);
  byId("variant").inert = true;
  showScores();
  const data = await loadedData(variant.question).catch(() => null);
  if (shown !== mine) return;
  byId("variant").inert = false;
  if (!data) return byId("variant").replaceChildren(callout("wrong", "", NOT_LOADED));

  let kept;
  function changed(atOnce = false) {
    const now = JSON.stringify([mine.work.parts, progressIn(problem).best]);
    if (kept !== undefined && now !== kept) {
      mine.work.time = Date.now();
      keep(atOnce);
    }
    kept = now;
  }
  showVariant(data, variant.solutions, mine.work, changed, (share) => {
    // A verdict may come after its work has been cleared.
    if (progressIn(problem).work[variant.id] !== mine.work) return;
    progressIn(problem).best = Math.max(progressIn(problem).best, Math.round(1e6 * share) / 1e6);
    changed(true);
  });
  changed();
}

function visit(problem, variant) {
  show(problem, variant);
  progress.at = problem.id;
  progressIn(problem).at = shown.variant.id;
  keep(false);
  byId("problems").scrollIntoView({ block: "nearest" });
}

// The next one that has not been worked on, or else simply the next.
function nextVariant({ problem, variant }) {
  const place = problem.variants.indexOf(variant);
  const others = [...problem.variants.slice(place + 1), ...problem.variants.slice(0, place)];
  return others.find(({ id }) => !progressIn(problem).work[id]?.time) ?? others[0];
}

byId("problems").append(...site.problems.map((problem, place) =>
  element("button", { type: "button", onclick: () => problem !== shown?.problem && visit(problem) },
    element("span", {}, `${place + 1}. ${problem.title}`), element("span", { class: "aside" }))));
ignoreSecondClicks(byId("bar"));
ignoreSecondClicks(byId("onward"));
byId("onward").addEventListener("click", () => {
  visit(site.problems[site.problems.indexOf(shown.problem) + 1]);
  document.querySelector("#problems [aria-current=true]").focus();
});
byId("next").addEventListener("click", () => visit(shown.problem, nextVariant(shown)));
byId("which").addEventListener("change", () => visit(shown.problem, shown.problem.variants[byId("which").selectedIndex]));
byId("clear").addEventListener("click", () => {
  if (!confirm("Delete your answers to this variant? Your best score stays.")) return;
  const { work } = progressIn(shown.problem);
  // An opened solution is remembered, unless no other variant is left in which to earn its points.
  const isLast = shown.problem.variants.every(({ id }) => work[id]?.time);
  const opened = Object.entries(shown.work.parts).filter(([, state]) => state.opened && !isLast);
  work[shown.variant.id] = { time: Date.now(), parts: Object.fromEntries(opened.map(([name]) => [name, { opened: true }])) };
  visit(shown.problem, shown.variant);
});
byId("forget")?.addEventListener("click", () => {
  if (!confirm("Delete all your answers and scores from this browser?")) return;
  progress = noProgress();
  visit(site.problems[0]);
});
// With the page open twice, the older tab must not write its stale progress over the newer one's.
addEventListener("storage", (event) => {
  if (event.key !== storageKey || !shown) return;
  progress = storedProgress();
  const { problem, variant, work } = shown;
  if ((progressIn(problem).work[variant.id]?.time ?? 0) === work.time) progressIn(problem).work[variant.id] = work;
  else show(problem, variant);
  showScores();
});

(async () => {
  if (site.scorm) await resume();
  else progress = storedProgress();
  show(site.problems.find(({ id }) => id === progress.at) ?? site.problems[0]);
})();
