// What the learner typed, in the browser's storage. If that is blocked or full, it is kept until they leave.

const unsaved = new Map();

export const keyOf = (slug, what) => `bpe.exercise.${slug}.${what}`;

export function load(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function save(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  document.getElementById("unsaved").hidden = unsaved.size === 0;
}
