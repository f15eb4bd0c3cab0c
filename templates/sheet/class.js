// Finds and opens one student's paper. What is typed here never leaves the browser.
(() => {
  "use strict";

  const byId = (id) => document.getElementById(id);
  const site = JSON.parse(byId("site").textContent);
  const NAME_BYTES = 16;
  const TYPES = { html: "text/html", txt: "text/plain", pdf: "application/pdf" };
  const tell = (message) => byId("outcome").replaceChildren(message);
  const asTyped = (text) => text.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");
  const bytesOf = (text) => new TextEncoder().encode(text);
  let paper;

  async function secretOf(student, password) {
    const typed = bytesOf(`${asTyped(student)}\n${asTyped(password)}`);
    const material = await crypto.subtle.importKey("raw", typed, "PBKDF2", false, ["deriveBits"]);
    const recipe = { name: "PBKDF2", hash: "SHA-256", salt: bytesOf(site.salt), iterations: site.rounds };
    return new Uint8Array(await crypto.subtle.deriveBits(recipe, material, 256));
  }

  function load(secret) {
    const name = [...secret.subarray(0, NAME_BYTES)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    return new Promise((resolve) => {
      const script = document.createElement("script");
      window.deliver = (text) => resolve(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));
      // Some hosts answer for a missing file with a page of their own, which delivers nothing.
      script.onload = script.onerror = () => resolve(null);
      script.src = `papers/${name}.js`;
      document.head.append(script);
    });
  }

  async function unsealed(sealed, secret) {
    const key = await crypto.subtle.importKey("raw", secret.subarray(NAME_BYTES), "AES-GCM", false, ["decrypt"]);
    const plain = await crypto.subtle.decrypt({ name: "AES-GCM", iv: sealed.subarray(0, 12) }, key, sealed.subarray(12));
    const packed = new Blob([plain.slice(4, 4 + new DataView(plain).getUint32(0))]);
    const bundle = new Uint8Array(await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
    let at = bundle.indexOf(10) + 1;
    const { student, sizes } = JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)));
    const files = Object.fromEntries(sizes.map(([ending, size]) => [ending, bundle.subarray(at, (at += size))]));
    return { student, files };
  }

  async function find(student, password) {
    byId("found").hidden = true;
    tell("Looking…");
    const secret = await secretOf(student, password);
    const sealed = await load(secret);
    if (!sealed) {
      const also = byId("password") ? ", the class password," : "";
      tell(`No paper was found. Check your ID, with any leading zeros${also} and your connection.`);
      return false;
    }
    paper = { ...(await unsealed(sealed, secret)), password };
    for (const ending of Object.keys(TYPES)) byId(ending).hidden = !paper.files[ending];
    byId("answer").hidden = !paper.files.html;
    byId("found").hidden = false;
    byId("found").querySelector("button:not([hidden])").focus();
    tell(`Here is the paper for ${paper.student}.`);
    return true;
  }

  // The sheet takes this page's place, and so keeps its draft under this site's address.
  function openSheet() {
    const html = new TextDecoder().decode(paper.files.html);
    document.open();
    document.write(html);
    document.close();
    addEventListener("popstate", () => location.reload());
    const field = byId("student");
    if (!field || field.value) return;
    field.value = paper.student;
    field.dispatchEvent(new Event("input"));
  }

  function fail() {
    tell("Your paper could not be opened. Reload this page, or try a newer browser.");
  }

  byId("ask").addEventListener("submit", (event) => {
    event.preventDefault();
    find(byId("student").value, byId("password")?.value ?? "").catch(fail);
  });
  byId("answer").addEventListener("click", () => {
    // Kept in this tab's history, so that a reload comes back to the sheet.
    history.pushState({ student: paper.student, password: paper.password }, "");
    openSheet();
  });
  for (const [ending, type] of Object.entries(TYPES)) {
    byId(ending).addEventListener("click", () => {
      const link = document.createElement("a");
      link.href = URL.createObjectURL(new Blob([paper.files[ending]], { type }));
      link.download = `${site.assignment}-${paper.student}.${ending}`;
      link.click();
    });
  }

  if (!crypto.subtle) {
    byId("ask").hidden = true;
    tell("A browser opens papers only on a secure page. Change http to https in the address.");
  } else if (history.state?.student) {
    find(history.state.student, history.state.password).then((found) => found && openSheet()).catch(fail);
  }
})();
