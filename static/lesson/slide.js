// Sets a slide in the largest type at which all of it fits.

const [LARGEST, SMALLEST, STEP] = [1.8, 1, 0.05];

function fit() {
  const stage = document.querySelector(".stage");
  for (let scale = LARGEST; scale > SMALLEST - STEP / 2; scale -= STEP) {
    document.documentElement.style.setProperty("--scale", scale);
    if (stage.scrollHeight <= stage.clientHeight && stage.scrollWidth <= stage.clientWidth) return;
  }
}

fit();
document.fonts.ready.then(fit);
addEventListener("resize", fit);
// This runs in the capture phase, so that a fuse starts from the fitted rows.
document.addEventListener("htmx:afterSwap", fit, { capture: true });
