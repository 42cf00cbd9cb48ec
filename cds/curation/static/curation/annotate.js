// Marks spans of a question. Offsets count characters as Python does, so an emoji is one and not two.
"use strict";

const text = JSON.parse(document.getElementById("annotated-text").textContent);
const characters = [...text];
const [marked, spanList, typed, news, field] = ["marked", "spans", "typed-words", "marking-news", "id_spans"].map((id) =>
  document.getElementById(id),
);
let spans = JSON.parse(field.value);

const wordsOf = ({ start, end }) => characters.slice(start, end).join("");
const element = (name, properties) => Object.assign(document.createElement(name), properties);

function draw() {
  spans.sort((one, other) => one.start - other.start || other.end - one.end);
  field.value = JSON.stringify(spans);
  const cuts = [...new Set([0, characters.length, ...spans.flatMap((span) => [span.start, span.end])])].sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((end, place) =>
    spans
      .filter((span) => span.start < end && end <= span.end)
      .reduceRight((inner, span) => {
        const mark = element("mark", { className: `is-${span.label}`, title: span.label });
        mark.append(inner);
        return mark;
      }, wordsOf({ start: cuts[place], end })),
  );
  marked.replaceChildren(...pieces);
  spanList.replaceChildren(...spans.map(listed));
}

function listed(span) {
  const remove = element("button", { type: "button", className: "action", textContent: "Remove" });
  remove.ariaLabel = `Remove ${span.label} ${wordsOf(span)}`;
  remove.addEventListener("click", () => {
    spans = spans.filter((other) => other !== span);
    draw();
  });
  const item = element("li");
  const label = element("span", { className: `tag swatch is-${span.label}`, textContent: span.label });
  item.append(label, element("span", { textContent: wordsOf(span) }), remove);
  return item;
}

function offsetOf(node, offset) {
  const before = new Range();
  before.selectNodeContents(marked);
  const side = before.comparePoint(node, offset);
  if (side) return side < 0 ? 0 : characters.length;
  before.setEnd(node, offset);
  return [...before.toString()].length;
}

function selected() {
  const selection = getSelection();
  if (!selection.rangeCount) return null;
  const range = selection.getRangeAt(0);
  let [start, end] = [offsetOf(range.startContainer, range.startOffset), offsetOf(range.endContainer, range.endOffset)];
  while (start < end && !characters[start].trim()) start++;
  while (start < end && !characters[end - 1].trim()) end--;
  return start < end ? { start, end } : null;
}

const isMarked = (span) => spans.some((one) => ["start", "end", "label"].every((key) => one[key] === span[key]));

// The first place where the typed words do not have this label yet.
function typedOut(label) {
  const wanted = typed.value.trim().toLowerCase();
  const places = wanted ? characters.map((_, start) => ({ start, end: start + [...wanted].length, label })) : [];
  return places.find((span) => wordsOf(span).toLowerCase() === wanted && !isMarked(span));
}

for (const button of document.querySelectorAll("[data-label]")) {
  button.addEventListener("mousedown", (event) => event.preventDefault()); // a click would drop the selection
  button.addEventListener("click", () => {
    const label = button.dataset.label;
    const place = selected() ?? typedOut(label);
    if (!place) {
      news.textContent = typed.value.trim() ? "Those words are not in the question, or are marked already." : "Select some words first.";
      return;
    }
    const span = { start: place.start, end: place.end, label };
    if (!isMarked(span)) spans.push(span);
    news.textContent = `Marked “${wordsOf(span)}” as ${label}.`;
    typed.value = "";
    getSelection().removeAllRanges();
    draw();
  });
}

draw();
