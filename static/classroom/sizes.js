// Hands a board's plain numbers to CSS, since the content security policy allows no inline style.

const NUMBERS = { columns: "--columns", rows: "--rows", lengthInCells: "--length" };

function passNumbers() {
  for (const board of document.querySelectorAll("[data-length-in-cells]")) {
    for (const [name, property] of Object.entries(NUMBERS)) board.style.setProperty(property, board.dataset[name] ?? 1);
  }
}

passNumbers();
// This comes before site/fuse.js measures the new cells.
document.addEventListener("htmx:afterSwap", passNumbers);
