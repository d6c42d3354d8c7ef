// After a move: each word's count flies into the sum, the corpus's length ticks to its new value,
// and the page scrolls just enough that the verdict covers none of the board.

const TICK_MS = 560;
const FLIGHT_MS = 420;
// The counts wait on their rows until the tiles have met, so as not to cross them on the way.
const FUSE_WAIT_MS = 320;
const WAIT_MS = 150;
const CHIP = { background: "var(--lit)", boxShadow: "0 0 0 0.15em var(--lit)", color: "var(--on-colour)" };
let shown = null;

const all = (selector) => [...document.querySelectorAll(selector)];
const box = (element) => element.getBoundingClientRect();
const nameOf = (term) => [term.parentNode.dataset.sum, term.dataset.term, term.textContent].join(" ");
const length = () => document.querySelector("[data-ticks]");

// A term is hidden while its Seen lights up, and sets off from wherever that has got to by then.
function fly(term) {
  const seen = all("[data-seen]").find(({ dataset }) => dataset.seen === term.dataset.term);
  if (!seen) return;
  const wait = document.querySelector(".row.closing") ? FUSE_WAIT_MS : WAIT_MS;
  seen.animate([CHIP, CHIP], wait);
  term.animate({ opacity: [0, 0] }, wait).finished.then(() => {
    const [from, to] = [box(seen), box(term)];
    const start = `${from.right - to.right}px ${from.y + from.height / 2 - to.y - to.height / 2}px`;
    const path = [{ translate: start, ...CHIP }, { translate: "0 0", offset: 0.97, ...CHIP }, {}];
    term.animate(path, { duration: FLIGHT_MS, easing: "ease-in-out" });
  });
}

function tick(counter, from) {
  const to = Number(counter.dataset.ticks);
  const { effect } = counter.animate({ color: ["var(--accent)", "var(--accent)"] }, TICK_MS);
  (function draw() {
    const { progress } = effect.getComputedTiming();
    if (progress === null || !counter.isConnected) return delete counter.dataset.now;
    counter.dataset.now = Math.round(from + (to - from) * progress).toLocaleString(document.documentElement.lang);
    requestAnimationFrame(draw);
  })();
}

// A board too tall for the screen keeps at least the tapped row clear.
function uncover(dock, word, behavior) {
  const rows = [...dock.parentNode.querySelectorAll(".row")];
  // The last hint says where to tap.
  const tapped = dock.querySelector('[data-hint="3"]') && !word ? rows[0] : rows.find(({ dataset }) => dataset.word === word);
  if (!tapped || !dock.firstElementChild) return;
  const covered = (row) => box(row).bottom + 8 - box(dock).top;
  const bar = dock.parentNode.querySelector(".board-bar");
  const spare = box(rows[0].closest("table") ?? rows[0]).top - (bar ? box(bar).height : 0);
  const top = Math.max(covered(tapped), Math.min(covered(rows.at(-1)), spare));
  if (top > 8) scrollBy({ top, behavior });
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const row = detail.requestConfig.triggeringEvent?.submitter?.closest("[data-word]");
  shown = { terms: all("[data-term]").map(nameOf), length: length()?.dataset.ticks, word: row?.dataset.word };
  shown.form = detail.requestConfig.elt.id;
});

document.addEventListener("htmx:afterSettle", () => {
  if (!shown) return;
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  // All glide or none does: Chromium adds what is left of a glide to a jump that interrupts it.
  const behavior = isStill ? "instant" : "smooth";
  for (const dock of all(".dock")) uncover(dock, shown.word, behavior);
  if (shown.form === "try") document.querySelector(".try")?.scrollIntoView({ block: "nearest", behavior });
  // In a frame that would move the host's page, which embed/frame.js does sparingly.
  if (shown.form === "onward" && self === top) document.querySelector("#board")?.scrollIntoView({ behavior });
  if (!isStill) {
    all("[data-term]").filter((term) => !shown.terms.includes(nameOf(term))).forEach(fly);
    if (shown.length && length() && length().dataset.ticks !== shown.length) tick(length(), Number(shown.length));
  }
  shown = null;
});
