// What every htmx swap needs: focus is kept, [data-announce] is read out, failures are shown,
// and Back does not bring back an old board.

const announcer = document.getElementById("announcer");
const trouble = document.getElementById("trouble");
let focused = null;

document.addEventListener("htmx:beforeSwap", () => {
  focused = document.activeElement;
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  const focusWasLost = focused && !focused.isConnected && document.activeElement === document.body;
  if (focusWasLost) {
    const landing = target.querySelector("[data-focus]") ?? target;
    if (!landing.matches("a, button, input, select, textarea")) landing.tabIndex = -1;
    landing.focus({ preventScroll: true });
  }
  const news = target.querySelector("[data-announce]");
  if (news) announcer.textContent = news.innerText.replace(/\s+/g, " ").trim();
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) trouble.textContent = "";
});

function showTrouble(sender, cause) {
  trouble.textContent = [sender.dataset.move, cause].filter(Boolean).join(" ");
  // The foot of a tall frame may be out of sight on the page around it.
  if (self !== top) trouble.scrollIntoView({ block: "nearest" });
}

document.addEventListener("htmx:responseError", ({ detail }) => {
  const page = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
  const cause = page.querySelector("[data-error]")?.textContent;
  showTrouble(detail.elt, cause ?? "The server did not answer. Please try again.");
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => {
    showTrouble(detail.elt, "The connection was lost. Check your network, then try again.");
  });
}

// Back may show a page as it was left, or as it was first loaded. Moves have been made since then.
// An embedded board holds its own moves, so it is never out of date.
addEventListener("pageshow", ({ persisted }) => {
  const hasStoredTask = document.querySelector("[data-move]:not(:has([name=moves]))");
  if (persisted && hasStoredTask) return location.reload();
  const isBack = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (isBack && !hasStoredTask) document.body.dispatchEvent(new Event("progress"));
});

trouble.addEventListener("click", () => {
  trouble.textContent = "";
});
