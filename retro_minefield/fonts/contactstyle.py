"""The parts of the contact sheet that are the same for all fonts: the top of the page, its style, and its script.

The contact sheet is an HTML page that shows many fonts. `contactsheet.py` writes an `article` element for each font.
"""

# The policy forbids every request, so the page works anywhere and tells no server that it was opened.
PAGE_TOP = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>Fonts</title>
<style>
[hidden] { display: none !important }
body { font: 14px/1.4 sans-serif; margin: 0; color: #222; background: #fff }
search { display: flex; flex-wrap: wrap; gap: .5em 1.5em; align-items: baseline; position: sticky; top: 0;
  z-index: 1; padding: .7em 2em; background: #eee; border-bottom: 1px solid #bbb }
input { font: inherit }
input[type=number] { width: 4em }
article { margin: 0 2em; padding: .8em 0; border-bottom: 1px solid #ddd; overflow-wrap: anywhere }
/* The browser lays out only the fonts in view, so a page of thousands opens quickly. */
article { content-visibility: auto; contain-intrinsic-size: auto 150px }
h2 { font-size: 1.1em; margin: 0 }
p { margin: .2em 0 }
small { font-size: 13px; font-weight: normal; color: #666 }
a { margin-right: .7em }
summary { width: fit-content; cursor: pointer; color: #05a }
pre { margin: .4em 0; padding: .6em; background: #f4f4f4; white-space: pre-wrap; user-select: all }
img, .glyph { display: block; image-rendering: pixelated }
.sample, .characters { overflow-x: auto }
.table { display: flex; flex-wrap: wrap; gap: 2px; margin: .4em 0 }
figure { margin: 0; padding: 2px; min-width: 48px; border: 1px solid #ddd; text-align: center }
figcaption { font: 11px monospace; color: #666; white-space: pre }
.glyph { margin: auto }
#nothing { margin: 2em }
</style>
<search hidden>
<label>Name <input id="name" type="search"></label>
<span><label>Size from <input id="smallest" type="number" min="1"></label>
<label>to <input id="largest" type="number" min="1"></label></span>
<output id="count"></output>
</search>
<main>
"""

# Without the script there is no filter, and a table of characters is one picture with no labels.
PAGE_BOTTOM = r"""</main>
<p id="nothing" hidden>No font has that name and size.</p>
<script>
"use strict";
const articles = [...document.querySelectorAll("article")];
const filter = document.querySelector("search");
const byId = (id) => document.getElementById(id);
const fold = (text) => text.normalize().toLowerCase();

// Show only the fonts whose name has every word that was typed, and whose size is in the range.
function applyFilter() {
  const words = fold(byId("name").value).split(/\s+/);
  const smallest = Number(byId("smallest").value || 0);
  const largest = Number(byId("largest").value || Infinity);
  let shown = 0;
  for (const article of articles) {
    const name = fold(article.dataset.name);
    const size = Number(article.dataset.size);
    const matches = words.every((word) => name.includes(word)) && smallest <= size && size <= largest;
    article.hidden = !matches;
    if (matches) shown += 1;
  }
  byId("count").textContent = `${shown} of ${articles.length} fonts`;
  byId("nothing").hidden = shown > 0;
}

// Return a code point's label: the character if it is visible, and below that its number.
function labelOf(code) {
  const character = String.fromCodePoint(code);
  const visible = /\p{C}|\p{Z}/u.test(character) ? " " : character;
  return `${visible}\nU+${code.toString(16).toUpperCase().padStart(4, "0")}`;
}

// Replace the picture of all a font's glyphs by labelled cells, each of which shows its own part of that picture.
function labelCharacters(details) {
  const picture = details.querySelector("img");
  if (!picture) return;
  const codes = picture.dataset.codes.split(" ").map(Number);
  const columns = Number(picture.dataset.columns);
  const width = Number(picture.getAttribute("width"));
  const height = Number(picture.getAttribute("height"));
  const cellWidth = width / columns;
  const cellHeight = height / Math.ceil(codes.length / columns);

  const table = document.createElement("div");
  table.className = "table";
  // One rule serves all the cells, so the browser keeps one copy of the picture.
  const style = document.createElement("style");
  table.id = `table-${articles.indexOf(details.closest("article"))}`;
  style.textContent = `#${table.id} .glyph { width: ${cellWidth}px; height: ${cellHeight}px;
    background: url("${picture.src}") 0 0 / ${width}px ${height}px }`;
  codes.forEach((code, index) => {
    const glyph = document.createElement("div");
    glyph.className = "glyph";
    const left = (index % columns) * cellWidth;
    const top = Math.floor(index / columns) * cellHeight;
    glyph.style.backgroundPosition = `${-left}px ${-top}px`;
    const label = document.createElement("figcaption");
    label.textContent = labelOf(code);
    const cell = document.createElement("figure");
    cell.append(glyph, label);
    table.append(cell);
  });
  picture.replaceWith(style, table);
}

for (const details of document.querySelectorAll(".characters")) {
  details.addEventListener("toggle", () => labelCharacters(details));
}
filter.addEventListener("input", applyFilter);
// The Back button may restore what was typed, and sends no input event for that.
window.addEventListener("pageshow", applyFilter);
filter.hidden = false;
</script>
"""
