// Follows the worker's search of PubMed, and puts its answer in place of the provisional one.

const PAUSE_MS = 300;
const MOST_FAILURES = 10;
const news = document.getElementById("news");
const announcement = news.querySelector("[role=status]");

function announce(tone, text) {
  news.dataset.tone = tone;
  if (announcement.textContent !== text) announcement.textContent = text;
}

async function get(address) {
  const response = await fetch(address, { redirect: "error", signal: AbortSignal.timeout(15000) });
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

async function showFinalAnswer() {
  const page = new DOMParser().parseFromString(await (await get(location.pathname)).text(), "text/html");
  const opened = [...document.querySelectorAll("[data-live] details[id][open]")].map((details) => details.id);
  const focused = document.activeElement.closest("[data-live] [id], [data-live]")?.id;
  for (const old of document.querySelectorAll("[data-live]")) old.replaceWith(page.getElementById(old.id));
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  if (focused) document.getElementById(focused)?.querySelector("summary, a")?.focus({ preventScroll: true });
  const fresh = page.getElementById("news");
  news.classList.add("arrived");
  announce(fresh.dataset.tone, fresh.querySelector("[role=status]").textContent);
  // For a while the news stays in sight, however far down the reader is.
  news.classList.add("fresh");
  setTimeout(() => news.classList.remove("fresh"), 15000);
}

async function follow() {
  let failures = 0;
  while (failures < MOST_FAILURES) {
    await new Promise((resume) => setTimeout(resume, PAUSE_MS * (1 + failures)));
    try {
      const { state, step } = await (await get(news.dataset.progress)).json();
      if (state === "searching") announce("working", step);
      else await showFinalAnswer();
      if (news.dataset.tone !== "working") return;
      failures = 0;
    } catch {
      failures += 1;
    }
  }
  announce("failed", news.dataset.lost);
}

follow();
