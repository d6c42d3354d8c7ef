// Scrolls a student's phone to what has just changed.

import "./presses.js";

let revision = document.getElementById("class").dataset.revision;

document.addEventListener("htmx:afterSettle", ({ target }) => {
  const isRefused = target.querySelector(".refusal:not([hidden])");
  if (isRefused || target.dataset.revision !== revision) scrollTo(0, 0);
  revision = target.dataset.revision;
});
