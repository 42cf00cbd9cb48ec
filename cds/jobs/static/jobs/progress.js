// Keeps the progress in an admin list up to date without a reload, which would lose the ticked rows.
"use strict";

async function refresh() {
  if (document.querySelector("[data-job-active]") && !document.hidden) {
    try {
      const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
      for (const fresh of page.querySelectorAll("[data-job]")) {
        const shown = document.querySelector(`[data-job="${CSS.escape(fresh.dataset.job)}"]`);
        const row = shown?.closest("tr");
        for (const cell of row?.querySelectorAll("td[class^='field-']") ?? []) {
          cell.replaceWith(fresh.closest("tr").cells[cell.cellIndex].cloneNode(true));
        }
      }
    } catch {
      // The site is away; the next round tries again.
    }
  }
  setTimeout(refresh, 2000);
}

setTimeout(refresh, 2000);
