// Any form of seams: tap a seam, or a cell and then its neighbour, and the pair lights at once.
// Taps made while a reply is awaited take their turn on the form that it brings.

const SEAM = "button.seam";
// A button whose value changes from board to board says what it means: data-in-turn="arc 0-3".
const NAMED = '[data-in-turn]:not([data-in-turn=""])';
const CELL = ".row:has(button.seam) > [data-token]";

let sent = null; // the press whose reply is awaited
let waiting = [];
let picked = null;
let held = null;

const all = (selector) => [...document.querySelectorAll(selector)];
const wordOf = (element) => element.closest("[data-word]")?.dataset.word;
const formOf = (button) => button.form?.getAttribute("id") ?? button.form?.getAttribute("action");
const meaning = (button) => button.dataset.inTurn || `${button.value} ${button.ariaLabel}`;
const isLike = (one, other) => meaning(one) === meaning(other) && formOf(one) === formOf(other);

// The button on today's board that means what an earlier one did. Its value may have changed.
function twinOf(button) {
  if (button.matches(NAMED)) return all(NAMED).find((other) => isLike(other, button));
  const twins = all(`${SEAM}, [data-in-turn]`).filter(
    (other) =>
      formOf(other) === formOf(button) &&
      wordOf(other) === wordOf(button) &&
      other.ariaLabel === button.ariaLabel,
  );
  return twins.find(({ value }) => value === button.value) ?? twins.find((twin) => twin.matches(SEAM));
}

function light(name, buttons) {
  for (const seam of all(`${SEAM}, ${NAMED}`)) {
    seam.classList.toggle(name, buttons.some((button) => button && isLike(button, seam)));
  }
}

// A cell is known by the letters before it, which a merge elsewhere in its word leaves alone.
function nameOf(cell) {
  const tokens = [...cell.parentNode.querySelectorAll("[data-token]")];
  const before = tokens.slice(0, tokens.indexOf(cell)).map(({ dataset }) => dataset.token);
  return JSON.stringify([wordOf(cell), before.join(""), cell.dataset.token]);
}

function show() {
  light("tapped", [sent, ...waiting]);
  for (const cell of all(CELL)) cell.classList.toggle("picked", !!picked && nameOf(cell) === picked);
}

function tapCell(cell) {
  const between = [
    [cell.previousElementSibling, cell.previousElementSibling?.previousElementSibling],
    [cell.nextElementSibling, cell.nextElementSibling?.nextElementSibling],
  ].find(([seam, neighbour]) => seam?.matches(SEAM) && neighbour?.matches(".picked"));
  picked = between || cell.matches(".picked") ? null : nameOf(cell);
  between?.[0].click();
  show();
}

function tapButton(event, button) {
  picked = null;
  // The second half of a double click may land on the next board, where it would be a new guess.
  const isRepeat = event.detail > 1 && button.matches(`${SEAM}, ${NAMED}`);
  if (isRepeat || sent) {
    event.preventDefault();
    event.stopPropagation();
    if (!isRepeat && !isLike(button, waiting.at(-1) ?? sent)) waiting.push(button);
  }
  show();
}

function takeTurns(xhr) {
  sent = null;
  // After a failure, or on a board that another tab has moved on, waiting taps are dropped.
  if (xhr.status !== 200 || document.querySelector("[data-stale]")) waiting = [];
  while (!sent && waiting.length) twinOf(waiting.shift())?.click();
  show();
}

document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest(`${SEAM}, [data-in-turn]`);
    const cell = event.target.closest(CELL);
    if (button) tapButton(event, button);
    else if (cell) tapCell(cell);
  },
  { capture: true },
);

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  const button = requestConfig.triggeringEvent?.submitter;
  if (!button?.closest(`[data-board], form:has(${SEAM}, ${NAMED})`)) return;
  sent = button;
  xhr.addEventListener("loadend", () => takeTurns(xhr));
  show();
});
document.addEventListener("htmx:afterSettle", () => {
  // A poll may redraw the form before the reply does.
  if (picked || sent) show();
});

// A mouse button that goes down on one board and up on the next makes no click of its own.
document.addEventListener("mousedown", ({ target, button, detail }) => {
  held = button === 0 && detail === 1 ? target.closest(SEAM) : null;
});
document.addEventListener("mouseup", () => {
  if (held && !held.isConnected) twinOf(held)?.click();
  held = null;
});

// Only a moving pointer lights a pair, so a new board under a resting one stays unlit.
document.addEventListener("pointermove", ({ pointerType, target }) => {
  if (pointerType === "mouse") light("lit", [target.closest?.(SEAM)]);
});
document.addEventListener("focusin", ({ target }) => light("lit", [target.closest(`${SEAM}:focus-visible`)]));
document.addEventListener("focusout", () => light("lit", []));
