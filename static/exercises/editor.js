// "Your code": a plain text box at first, and prism-code-editor's text box once that has loaded.

const MODULES = [
  "index.js",
  "extensions/commands/index.js",
  "prism/index.js",
  "prism/languages/python.js",
  "languages/python.js",
];

export class Editor {
  #box;
  #onEdit;
  #rich = null;
  #prism = null;
  #isBeingSet = false;

  // `onEdit` hears the learner's edits, not code that the page sets.
  constructor(box, onEdit) {
    this.#box = box;
    this.#onEdit = onEdit;
    box.addEventListener("input", () => onEdit(box.value));
  }

  get code() {
    return this.#box.value;
  }

  set code(text) {
    this.#isBeingSet = true;
    if (this.#rich) this.#rich.setOptions({ value: text });
    else this.#box.value = text;
    this.#isBeingSet = false;
  }

  // Whether highlighting and indentation arrived. If not, the plain box stays.
  async upgrade(folder, onRun) {
    const modules = await Promise.all(MODULES.map((file) => import(folder + file))).catch(() => null);
    if (!modules) return false;
    const [{ createEditor }, commands, prism] = modules;
    const rich = createEditor(
      null,
      { language: "python", value: this.code, tabSize: 4 },
      commands.editorCommands({ ...commands.defaultKeymap, "Mod+Enter": () => (onRun(), true) }),
      commands.editHistory(),
    );
    this.#takeOver(rich);
    this.#prism = prism;

    // After Escape, Tab moves the focus again, until the learner types or leaves.
    rich.keyCommandMap.Escape = () => commands.setIgnoreTab(true);
    for (const event of ["input", "blur"]) {
      rich.textarea.addEventListener(event, () => commands.setIgnoreTab(false));
    }
    return true;
  }

  // Colour a listing as the editor would.
  highlight(listing) {
    if (this.#prism) listing.innerHTML = this.#prism.highlightText(listing.textContent, "python");
  }

  #takeOver(rich) {
    const plain = this.#box;
    const hadFocus = document.activeElement === plain;
    for (const name of ["id", "aria-describedby", "autocorrect"]) {
      rich.textarea.setAttribute(name, plain.getAttribute(name));
    }
    plain.replaceWith(rich.container);
    if (hadFocus) rich.textarea.focus();
    rich.textarea.setSelectionRange(plain.selectionStart, plain.selectionEnd);
    rich.on("update", (code) => this.#isBeingSet || this.#onEdit(code));
    this.#box = rich.textarea;
    this.#rich = rich;
  }
}
