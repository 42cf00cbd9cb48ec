// Narrows the 64 types as one types. Enter chooses the first; the arrows move through the rest.
"use strict";

const search = document.getElementById("type-search");
const list = document.getElementById("types");
const types = [...(list?.children ?? [])].map((button) => ({
  button,
  name: `${button.value} ${button.value.replaceAll(".", "")} ${button.querySelector("strong").textContent}`.toLowerCase(),
  all: button.textContent.toLowerCase(),
}));
const shownTypes = () => [...list.querySelectorAll("button:not([hidden])")];

search?.addEventListener("input", () => {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  // A code is matched from its start, and never in another type's guidance.
  const isNamed = (type, word) => (/^\d/.test(word) ? ` ${type.name}`.includes(` ${word}`) : type.name.includes(word));
  const isFound = (type, word) => isNamed(type, word) || (!/^\d/.test(word) && type.all.includes(word));
  const score = (type) => words.filter((word) => isNamed(type, word)).length;
  for (const type of [...types].sort((one, other) => score(other) - score(one))) {
    type.button.hidden = !words.every((word) => isFound(type, word));
    type.button.classList.remove("first");
    list.append(type.button);
  }
  if (words.length) shownTypes()[0]?.classList.add("first");
  list.scrollTop = 0;
  document.getElementById("types-found").textContent = words.length ? `${shownTypes().length} of 64 match` : "";
});

search?.parentElement.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target === search) {
    event.preventDefault(); // or the form would take its first button, the first suggestion
    list.querySelector(".first")?.click();
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    event.preventDefault();
    const stops = [search, ...shownTypes()];
    stops[stops.indexOf(event.target) + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
    list.querySelector(".first")?.classList.remove("first");
    if (document.activeElement === search && search.value.trim()) stops[1]?.classList.add("first");
  }
});
