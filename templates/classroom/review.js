const forms = [...document.querySelectorAll("form.group")];
const hide = document.getElementById("hide");
const held = [...document.querySelectorAll(".held")];
const isOpen = (form) => form.dataset.score === "" && !("accepted" in form.dataset);
const left = document.getElementById("left");

async function post(path, body) {
  const response = await fetch(path + location.search, { method: "POST", body: JSON.stringify(body) })
    .catch(() => Promise.reject(new Error("dashpot review is no longer running.")));
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text;
}

function say(form, words, failed) {
  const output = form.querySelector("output");
  output.textContent = words;
  output.classList.toggle("failed", failed);
}

function show(form) {
  const { score, points } = form.dataset;
  form.classList.toggle("decided", !isOpen(form));
  form.hidden = hide.checked && !isOpen(form);
  form.querySelector("[value=undo]").hidden = score === "";
  form.elements.score.value = score;
  const unmarked = isOpen(form) ? "" : "Accepted: the computed score stands";
  say(form, score === "" ? unmarked : `Saved: ${score} of ${points}`, false);
}

function count() {
  const open = forms.filter(isOpen).length + held.length;
  left.textContent = open ? `${open} of ${forms.length + held.length} left to decide` : "Nothing is left to decide";
  const unreadable = forms.some((form) => isOpen(form) && "unreadable" in form.dataset);
  document.getElementById("accept").disabled = !(unreadable || held.some((card) => "open" in card.dataset));
}

async function accept({ target }) {
  try {
    await post("/accept", { student: target.dataset.accept, undo: "undo" in target.dataset });
    location.reload();
  } catch (error) {
    left.textContent = `Not saved: ${error.message}`;
  }
}

async function decide(event) {
  event.preventDefault();
  const form = event.target;
  const scores = { save: form.elements.score.value, full: form.dataset.points, none: "0", undo: null };
  const score = scores[event.submitter.value];
  try {
    form.dataset.score = await post("/decide", { group: form.dataset.group, score, comment: form.elements.comment.value });
  } catch (error) {
    say(form, `Not saved: ${error.message}`, true);
    return;
  }
  show(form);
  count();
  const next = forms.slice(forms.indexOf(form)).find(isOpen);
  next?.elements.score.focus();
}

for (const form of forms) {
  form.addEventListener("submit", decide);
  show(form);
}
for (const button of document.querySelectorAll("[data-accept]")) {
  // The second click of a double click could land on the next student's button.
  button.addEventListener("click", (event) => event.detail > 1 || accept(event));
}
count();
hide.addEventListener("change", () => {
  for (const form of forms) form.hidden = hide.checked && !isOpen(form);
});
document.getElementById("finish").addEventListener("click", async () => {
  await post("/finish", {}).catch(() => {});
  for (const control of document.querySelectorAll("input, button")) control.disabled = true;
  left.textContent = "Finished. Run dashpot grade again to apply your decisions.";
});
