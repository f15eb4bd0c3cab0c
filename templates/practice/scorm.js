// SCORM 1.2: a learning platform keeps the score, and as much of the work as it has room for.

const ROOM = 4096; // characters of suspend_data
const MOST_VARIANTS_TRIED = 20;
const COMMIT_DELAY = 2000; // milliseconds, since a platform may hold the page up while it saves
let platform = null;
let attempt; // names the attempt, so that no other student's or attempt's work is taken for its own
let earlierScore = 0; // it stands, even if the platform has lost the progress that earned it
let reported = Promise.resolve();
let commitTimer;

const succeeded = (outcome) => String(outcome) === "true";

function platformAbove(frame) {
  try {
    if (frame.API?.LMSInitialize) return frame.API;
  } catch {
    // A frame of another site does not answer, but one above it may.
  }
  return frame.parent && frame.parent !== frame ? platformAbove(frame.parent) : null;
}

// Joins the platform's record to this browser's.
async function resume() {
  const found = platformAbove(window) ?? (top.opener && platformAbove(top.opener));
  platform = found && succeeded(found.LMSInitialize("")) ? found : null;
  // A platform opens the page in a frame or a new window. Opened by itself, it is a plain site.
  byId("no-platform").hidden = Boolean(platform) || (top === window && !opener);
  const text = platform?.LMSGetValue("cmi.suspend_data");
  const suspended = text ? await Promise.resolve(text).then((each) => unpacked(each).json()).catch(() => null) : null;
  attempt = suspended?.attempt ?? (platform && Math.random().toString(36).slice(2));
  try {
    // Some platforms refuse a page that is reloaded. Its work then reaches them at the next launch.
    attempt ??= sessionStorage.getItem(storageKey);
    if (attempt) sessionStorage.setItem(storageKey, attempt);
  } catch {
    // Then this browser keeps nothing, and `keepProgress` says so.
  }
  if (attempt) storageKey = JSON.stringify(["dashpot practice", attempt]);
  progress = merged(storedProgress(), suspended?.progress ?? noProgress());
  if (!platform) return;
  earlierScore = Number(platform.LMSGetValue("cmi.core.score.raw")) || 0;
  const opened = Date.now();
  addEventListener("pagehide", () => {
    platform.LMSSetValue("cmi.core.session_time", new Date(Date.now() - opened).toISOString().slice(11, 19));
    platform.LMSCommit("");
    platform.LMSFinish("");
  });
  platform.LMSSetValue("cmi.core.exit", "suspend");
  report(true);
}

// Every score and place, with the work on the latest variants that fit.
async function suspendData() {
  const entries = Object.entries(progress.problems);
  const problems = Object.fromEntries(entries.map(([id, each]) => [id, { ...each, work: {} }]));
  const text = () => packed(JSON.stringify({ attempt, progress: { ...progress, problems } }));
  const works = entries.flatMap(([id, { work }]) => Object.entries(work).filter(([, each]) => each.time).map((each) => [id, ...each]));
  let fitting = await text();
  for (const [id, variant, work] of works.sort((one, other) => other[2].time - one[2].time).slice(0, MOST_VARIANTS_TRIED)) {
    problems[id].work[variant] = work;
    const longer = await text();
    if (longer.length <= ROOM) fitting = longer;
    else delete problems[id].work[variant];
  }
  return fitting;
}

function report(atOnce) {
  if (!platform) return;
  const share = possiblePoints() ? earnedPoints() / possiblePoints() : 1;
  const score = { min: 0, max: 100, raw: Math.max(Math.round(10000 * share) / 100, earlierScore) };
  for (const [name, value] of Object.entries(score)) platform.LMSSetValue(`cmi.core.score.${name}`, String(value));
  platform.LMSSetValue("cmi.core.lesson_status", score.raw === 100 ? "completed" : "incomplete");
  reported = reported.then(async () => {
    const isSet = succeeded(platform.LMSSetValue("cmi.suspend_data", await suspendData()));
    clearTimeout(commitTimer);
    commitTimer = setTimeout(() => (byId("no-platform").hidden = isSet && succeeded(platform.LMSCommit(""))), atOnce ? 0 : COMMIT_DELAY);
  });
}
