// The files of the program in the editor, with a button for each.

/** @typedef {import("./code-box.js").SourceFile} SourceFile */

export class FileTabs {
  /**
   * @param {HTMLElement} bar Its data attributes hold the questions to ask.
   * @param {import("./code-box.js").CodeBox} box
   * @param {() => void} onChange
   */
  constructor(bar, box, onChange) {
    this.bar = bar;
    this.box = box;
    /** @type {SourceFile[]} */
    this.files = [];
    this.index = 0;
    /** @type {Record<string, () => void>} */
    const actions = { add: () => this.add(), rename: () => this.rename(), remove: () => this.remove() };
    for (const [name, action] of Object.entries(actions)) {
      bar.querySelector(`[data-action=${name}]`)?.addEventListener("click", () => {
        action();
        this.show(this.files, this.index);
        onChange();
      });
    }
    bar.hidden = false;
  }

  /** @param {SourceFile[]} files */
  show(files, index = 0) {
    this.files = files;
    this.index = Math.min(index, files.length - 1);
    const tabs = files.map((file, at) => {
      const tab = Object.assign(document.createElement("button"), { type: "button", textContent: file.name });
      tab.setAttribute("aria-pressed", String(at === this.index));
      tab.addEventListener("click", () => this.show(files, at));
      return tab;
    });
    const list = this.bar.querySelector(".files");
    const hadFocus = list?.contains(document.activeElement);
    list?.replaceChildren(...tabs);
    if (hadFocus) tabs[this.index].focus();
    this.bar.querySelector("[data-action=remove]")?.toggleAttribute("hidden", files.length < 2);
    this.box.open(files[this.index]);
  }

  /** @param {string} present */
  askName(present) {
    const name = prompt(this.bar.dataset.name, present)?.trim();
    if (!name || name === present) return undefined;
    if (!this.files.some((file) => file.name === name)) return name;
    alert(this.bar.dataset.taken);
    return undefined;
  }

  add() {
    const name = this.askName("");
    if (name) this.index = this.files.push({ name, text: "" }) - 1;
  }

  rename() {
    const file = this.files[this.index];
    file.name = this.askName(file.name) ?? file.name;
  }

  remove() {
    if (confirm(`${this.files[this.index].name}: ${this.bar.dataset.remove}`)) this.files.splice(this.index, 1);
  }
}
