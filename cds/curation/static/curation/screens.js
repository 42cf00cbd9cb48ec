// What the curation screens share: single keys, confirmations, ticking a page, progress and the live preview.
"use strict";

let isLeaving = false;

// On a phone the row of screens slides, and this one may be out of sight.
const current = document.querySelector(".screens [aria-current]");
if (current) current.parentElement.scrollLeft = current.offsetLeft - (innerWidth - current.offsetWidth) / 2;

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  if (isTyping && event.key === "Escape") event.target.blur();
  if (isTyping || isLeaving || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.type === "search") return control.focus();
  control.click();
  if (control.dataset.then) document.getElementById(control.dataset.then).focus();
});

// A second key or click while the next page loads would label, or undo, twice.
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (isLeaving || (question && !confirm(question))) return event.preventDefault();
  isLeaving = true;
  setTimeout(() => (isLeaving = false), 5000);
});
addEventListener("pageshow", () => (isLeaving = false));

for (const all of document.querySelectorAll("[data-ticks-all]")) {
  all.addEventListener("change", () => {
    for (const box of all.form.querySelectorAll("input[name=id]")) box.checked = all.checked;
  });
}

async function fetchPage(address, options) {
  const reply = await fetch(address, { redirect: "error", ...options });
  if (!reply.ok) throw new Error(reply.statusText);
  return new DOMParser().parseFromString(await reply.text(), "text/html");
}

async function followJob(shown) {
  try {
    const fresh = (await fetchPage(location.href)).querySelector("[data-running]");
    if (!fresh) return location.replace(location.href);
    shown.replaceChildren(...fresh.childNodes);
  } catch {
    // The site is away; the next round tries again.
  }
  setTimeout(followJob, 1000, shown);
}
for (const shown of document.querySelectorAll("[data-running]")) setTimeout(followJob, 1000, shown);

for (const form of document.querySelectorAll("[data-preview]")) {
  const preview = document.getElementById("preview");
  let timer, latest = 0;
  const refresh = async () => {
    const mine = ++latest;
    const nodes = await fetchPage(form.dataset.preview, { method: "POST", body: new FormData(form) })
      .then((page) => page.body.childNodes)
      .catch(() => ["The preview could not be made. Reload the page."]);
    if (mine === latest) preview.replaceChildren(...nodes);
  };
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, 250);
  });
  refresh();
}
