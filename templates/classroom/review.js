const forms = [...document.querySelectorAll("form.group")];
const hide = document.getElementById("hide");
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
  form.classList.toggle("decided", score !== "");
  form.hidden = hide.checked && score !== "";
  form.querySelector("[value=undo]").hidden = score === "";
  form.elements.score.value = score;
  say(form, score === "" ? "" : `Saved: ${score} of ${points}`, false);
}

function count() {
  const open = forms.filter((form) => form.dataset.score === "").length;
  left.textContent = open ? `${open} of ${forms.length} left to decide` : "Nothing is left to decide";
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
  const next = forms.slice(forms.indexOf(form)).find((other) => other.dataset.score === "");
  next?.elements.score.focus();
}

for (const form of forms) {
  form.addEventListener("submit", decide);
  show(form);
}
count();
hide.addEventListener("change", () => {
  for (const form of forms) form.hidden = hide.checked && form.dataset.score !== "";
});
document.getElementById("finish").addEventListener("click", async () => {
  await post("/finish", {}).catch(() => {});
  for (const control of document.querySelectorAll("input, button")) control.disabled = true;
  left.textContent = "Finished. Run dashpot grade again to apply your decisions.";
});
