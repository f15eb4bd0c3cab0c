// What a student has done. It is kept in this browser, and by the learning platform if there is one.
//
// { time, at: a problem, problems: { id: { at: a variant, best: share, work: { variant: work } } } }
// A variant's work is { time, parts: { name: state } }. A part's state has its `answer`, the share
// that it `earned`, and whether that answer was `checked`, `stopped` the grader, or was `helped`:
// changed after its solution was `opened`.

const noProgress = () => ({ time: 0, problems: {} });
let progress = noProgress();
let storageKey = JSON.stringify(["dashpot practice", site.id, location.pathname.replace(/index\.html$/, "")]);

const progressIn = (problem) => (progress.problems[problem.id] ??= { best: 0, work: {} });
const total = (items, worth) => items.reduce((sum, item) => sum + worth(item), 0);
const possiblePoints = () => total(site.problems, (problem) => problem.points);
const earnedPoints = () => total(site.problems, (problem) => progressIn(problem).best * problem.points);

function storedProgress() {
  try {
    const stored = JSON.parse(localStorage.getItem(storageKey));
    return stored?.problems ? stored : noProgress();
  } catch {
    return noProgress(); // keeping it will fail too, and say so
  }
}

// Says whether this browser could keep it.
function keepProgress() {
  progress.time = Date.now();
  try {
    localStorage.setItem(storageKey, JSON.stringify(progress));
    return true;
  } catch {
    return false;
  }
}

// Of two records of one student: the best score of each problem, and the later work on each variant.
function merged(one, other) {
  const [earlier, later] = [one, other].sort((first, second) => first.time - second.time);
  for (const [id, old] of Object.entries(earlier.problems)) {
    const kept = (later.problems[id] ??= old);
    kept.best = Math.max(kept.best, old.best);
    for (const [variant, work] of Object.entries(old.work)) {
      if (!(kept.work[variant]?.time >= work.time)) kept.work[variant] = work;
    }
  }
  return later;
}
