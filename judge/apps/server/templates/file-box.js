// An editor for one file of the working copy at a time.

import { codeBox } from "./code-box.js";
import { element, showText, words } from "./dom.js";

export class FileBox {
  /**
   * @param {import("./working-copy.js").WorkingCopy} copy
   * @param {string} id Of an element that holds a textarea and a note.
   * @param {() => void} onChange
   */
  constructor(copy, id, onChange = () => {}) {
    this.copy = copy;
    this.frame = element(id);
    /** @type {import("./working-copy.js").EditedFile | undefined} */
    this.file = undefined;
    this.turn = 0;
    this.box = codeBox(/** @type {HTMLTextAreaElement} */ (this.frame.querySelector("textarea")), () => {
      if (this.file) copy.note(this.file);
      onChange();
    });
  }

  /** @param {string} name Empty to show none. */
  async show(name) {
    const turn = ++this.turn;
    const isFolder = this.copy.names.some((other) => other.startsWith(`${name}/`));
    const file = name && !isFolder ? await this.copy.open(name) : undefined;
    if (turn !== this.turn) return this.file;
    this.file = file?.isText ? file : undefined;
    /** @type {HTMLElement} */ (this.frame.firstElementChild).hidden = !this.file;
    showText(/** @type {HTMLElement} */ (this.frame.lastElementChild), name && !this.file ? words("notText", name) : "");
    if (this.file) this.box.open(this.file);
    return this.file;
  }
}
