// Makes presses and polls take turns, so that no reply undoes or swallows a press.
//
// A press made while a request is under way waits, and is made on the page that the reply brings.
// A [data-no-queue] screen drops it instead, since it could reveal an answer by accident.
// Nothing is swapped under a finger, since a button that goes between down and up gets no click.

const LONGEST_TOUCH_MS = 1500;
const CLICK_FOLLOWS_MS = 100;

const waiting = [];
let isSending = false;
let touch = null;
let heldSwap = null;

export const isBusy = () => isSending || heldSwap !== null;
const mayQueue = () => !document.querySelector("[data-no-queue]");

/** Press the element that `selector` finds once all earlier presses have been answered. */
export function press(selector) {
  if (!isBusy()) document.querySelector(selector)?.click();
  else if (mayQueue()) waiting.push(selector);
}

function pressWaiting() {
  if (!mayQueue()) waiting.length = 0;
  while (waiting.length && !isBusy()) document.querySelector(waiting.shift())?.click();
}

function touchFor(milliseconds) {
  clearTimeout(touch);
  touch = setTimeout(() => {
    touch = null;
    heldSwap?.();
    heldSwap = null;
    pressWaiting();
  }, milliseconds);
}

document.addEventListener("pointerdown", () => touchFor(LONGEST_TOUCH_MS));
document.addEventListener("pointerup", () => touchFor(CLICK_FOLLOWS_MS));
document.addEventListener("pointercancel", () => touchFor(0));

document.addEventListener(
  "click",
  (event) => {
    if (touch && event.detail) touchFor(0);
    const button = event.target.closest("[type=submit][id]");
    if (!button || event.defaultPrevented) return;
    if (isBusy() && mayQueue()) {
      // A form's id says what the press was meant for: a vote must not land in the next poll.
      const form = button.form.getAttribute("id");
      waiting.push(`${form ? `#${form} ` : ""}#${button.id}`);
    }
    if (isBusy() || button.ariaDisabled === "true") {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.matches("[data-poll]")) return;
  isSending = true;
  event.detail.xhr.addEventListener("loadend", () => {
    isSending = false;
    pressWaiting();
  });
});

document.addEventListener("htmx:beforeSwap", (event) => {
  const { requestConfig, shouldSwap, target, serverResponse, xhr } = event.detail;
  const isPoll = requestConfig.elt.matches("[data-poll]");
  if (!shouldSwap || !(touch || (isPoll && isBusy()))) return;
  event.detail.shouldSwap = false;
  // A poll will bring the same news in a second, unless it was told to stop.
  if (isPoll && xhr.status !== 286) return;
  const how = { swapStyle: "outerHTML", swapDelay: 0, settleDelay: 0 };
  heldSwap = () => {
    if (!target.isConnected) return;
    document.dispatchEvent(new Event("redraw"));
    htmx.swap(target, serverResponse, how, { select: `#${target.id}` });
  };
  if (!touch) touchFor(0);
});

// A press that fails says so in a place of its own, where the next good poll does not wipe it away.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const note = document.querySelector("[data-undelivered]");
  if (!note || detail.successful || detail.requestConfig.verb !== "post") return;
  // Another press cannot mend what the server has refused, such as a vote without its cookie.
  const reply = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
  const reason = reply.querySelector("[data-error]")?.textContent;
  note.textContent = reason ?? note.dataset.undelivered;
  if (reason) document.getElementById("trouble").textContent = "";
  note.hidden = false;
  note.scrollIntoView({ block: "nearest" });
});
