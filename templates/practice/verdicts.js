// How a verdict is put to the student.

const STOPPED = "The grader could not finish with this answer. Write it more simply, and check again.";
const KNOWN = "The grader recognises this mistake, and can show you its cause.";
const UNDECIDED = "In graded work your instructor would look at this. Here, retype it so that it cannot be misread, or compare it with the worked solution.";

function titleOf({ status, credit, follow_through: follows }) {
  const share = credit ? ` (${Math.floor(100 * credit + 1e-6)}% of the points)` : "";
  return {
    correct: follows ? "Correct for your earlier answer" : "Correct",
    incorrect: credit ? `Partly correct${share}` : "Incorrect",
    invalid: "Could not be read",
    blank: "No answer yet",
  }[status] ?? "Not decided";
}

function pieceNode([kind, content]) {
  if (kind !== "maths") return kind === "code" ? element("code", {}, content) : content;
  return element("span", { class: "formula" }, ...typesetLine(content).children);
}

const callout = (tone, title, ...words) => element("div", { class: `callout ${tone}` }, element("strong", { class: "title" }, title), element("div", { class: "text" }, ...words));

// Whether the full message says more than the hint does.
const hasCause = (verdict) => verdict?.status === "incorrect" && verdict.message !== verdict.hint;

function verdictNode(verdict, withCause, isCurrent) {
  const title = titleOf(verdict);
  const said = (withCause && hasCause(verdict) ? verdict.message_pieces : verdict.hint_pieces) ?? [];
  const words = said.filter(([, content]) => content !== `${title}.`).map(pieceNode);
  const isKnown = verdict.mistake && hasCause(verdict) && !withCause;
  const advice = { stopped: STOPPED, review: ` ${UNDECIDED}` }[verdict.status] ?? (isKnown ? ` ${KNOWN}` : "");
  const tone = { correct: "right", incorrect: "wrong", invalid: "wrong" }[verdict.status] ?? "note";
  return isCurrent ? callout(tone, title, ...words, advice) : callout("note", `Before your change: ${title.toLowerCase()}`, ...words, advice);
}
