// The drafts in this browser. A draft holds what `showPart` stores, under each part's `key`.
// Its name has no title in it, which may be corrected. `sheet.tag` tells two courses apart.
// Its owner is a student's id, or a name that starts with NAMELESS until an id is typed.

const NAMELESS = "\n";
const unwritten = new Map(); // what the browser refused to store

const draftName = (sheet, owner) => JSON.stringify(["dashpot draft", sheet.tag, sheet.assignment, sheet.version, owner]);
const ownerOf = (id) => id.trim().toLowerCase();
const newOwner = () => NAMELESS + crypto.getRandomValues(new Uint32Array(2)).join("-");
const withText = (parts) => Object.fromEntries(Object.entries(parts).filter(([, { text }]) => text?.trim()));
const isBlank = (parts) => !Object.keys(withText(parts)).length;

function parsed(json) {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}

function inStorage(use) {
  try {
    return use();
  } catch {
    byId("no-draft").hidden = false;
    return undefined;
  }
}

const recalled = (name) => parsed(unwritten.has(name) ? unwritten.get(name) : inStorage(() => localStorage.getItem(name)));

// With null, it forgets.
function keep(name, value) {
  unwritten.set(name, JSON.stringify(value));
  inStorage(() => {
    if (value) localStorage.setItem(name, unwritten.get(name));
    else localStorage.removeItem(name);
    unwritten.delete(name);
  });
}

// Each name in the storage that is a list, with that list.
const storedNames = () => (inStorage(() => Object.keys(localStorage)) ?? []).map((name) => [name, parsed(name)]).filter(([, words]) => Array.isArray(words));

// A fresh copy, with an entry for each part of this sheet.
function draftOf(sheet, owner) {
  const stored = recalled(draftName(sheet, owner))?.parts ?? {};
  return Object.fromEntries(sheet.parts.map(({ key }) => [key, typeof stored[key]?.text === "string" ? stored[key] : { ...stored[key], text: "" }]));
}

// Only these parts are written, so whatever another tab wrote to the others stands.
function storeParts(sheet, owner, parts) {
  const name = draftName(sheet, owner);
  const kept = Object.entries({ ...recalled(name)?.parts, ...parts }).filter(([, stored]) => stored?.text || stored?.asText);
  keep(name, kept.length ? { parts: Object.fromEntries(kept), time: Date.now() } : null);
}

const noAnswers = (sheet) => Object.fromEntries(sheet.parts.map(({ key }) => [key, { text: "" }]));

// The drafts of this paper to which no id was ever given, the newest first.
function namelessDrafts(sheet) {
  const found = storedNames().filter(([name, words]) => String(words.at(-1)).startsWith(NAMELESS) && name === draftName(sheet, words.at(-1)));
  const drafts = found.map(([name, words]) => ({ owner: words.at(-1), time: recalled(name)?.time, parts: draftOf(sheet, words.at(-1)) }));
  return drafts.filter(({ parts }) => !isBlank(parts)).sort((one, other) => other.time - one.time);
}

// Who is at this tab. A reload keeps that, and opening the sheet afresh does not.
function lastSitting(sheet) {
  const isAfresh = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  return isAfresh ? null : parsed(inStorage(() => sessionStorage.getItem(draftName(sheet, ""))));
}

const keepSitting = (sheet, sitting) => inStorage(() => sessionStorage.setItem(draftName(sheet, ""), JSON.stringify(sitting)));
