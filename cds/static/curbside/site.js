// Conveniences only: every page works without them.

for (const control of document.querySelectorAll("[data-needs-script]")) control.hidden = false;

document.addEventListener("keydown", (event) => {
  const sends = event.key === "Enter" && !event.shiftKey && !event.isComposing;
  if (sends && event.target.matches("[data-enter-sends]")) {
    event.preventDefault();
    event.target.form.requestSubmit();
  }
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
  const opener = event.target.closest(".unfold");
  opener?.setAttribute("aria-expanded", opener.getAttribute("aria-expanded") === "false");
  // A label or link may point into a closed panel, which not every browser opens by itself.
  const pointer = event.target.closest("label[for], a[href^='#']");
  const target = pointer && document.getElementById(pointer.htmlFor ?? pointer.hash.slice(1));
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
});
