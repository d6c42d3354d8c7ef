// Makes [data-print] open the browser's print dialog, and keeps a set's seed off the paper.

document.querySelector("[data-print]")?.addEventListener("click", () => window.print());

// Firefox prints the address on every page, and with its seed a student could open the key.
if (new URLSearchParams(location.search).has("seed")) {
  const address = location.href;
  addEventListener("beforeprint", () => history.replaceState(history.state, "", location.pathname));
  addEventListener("afterprint", () => history.replaceState(history.state, "", address));
}
