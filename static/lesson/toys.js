// What is typed into a level's toys goes into the address, so that Back and a reload keep it.
// It also goes with every other form of the level, whose replies draw the toys again.

import { keepAddress } from "../site/address.js";

const typed = new Map();

function keep(name, value) {
  typed.set(name, value);
  const address = new URL(location);
  for (const field of typed) address.searchParams.set(...field);
  keepAddress(address);
}

document.addEventListener("input", ({ target }) => {
  if (target.closest(".toy-form")) keep(target.name, target.value);
});

document.addEventListener("htmx:configRequest", ({ detail: { elt, parameters } }) => {
  if (elt.matches(".toy .chips a")) {
    for (const field of new URL(elt.href).searchParams) keep(...field);
  } else if (elt.matches(".toy-form, [data-move]")) {
    const box = elt.querySelector("textarea, [type=range]");
    if (box) keep(box.name, box.value);
    for (const [name, value] of typed) parameters[name] = value;
  }
});
