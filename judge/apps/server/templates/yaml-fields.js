// Form fields that each stand for one value of a YAML file.

import { words } from "./dom.js";
import { remove, setSource, setText } from "./yaml-edit.js";

/** @typedef {import("./yaml-edit.js").Path} Path */

export class YamlFields {
  /**
   * @param {import("./working-copy.js").WorkingCopy} copy
   * @param {import("./working-copy.js").EditedFile} file
   */
  constructor(copy, file) {
    this.copy = copy;
    this.file = file;
  }

  /**
   * Stores the changed text, or says beside the control that it is not stored.
   * @param {HTMLElement} control
   * @param {string | undefined} changed
   */
  apply(control, changed) {
    if (control.nextElementSibling?.matches(".refused")) control.nextElementSibling.remove();
    if (changed === undefined) {
      control.after(Object.assign(document.createElement("span"), { className: "refused", textContent: words(control.matches("[data-source]") ? "refusedData" : "refused") }));
      return false;
    }
    this.file.text = changed;
    this.copy.note(this.file);
    return true;
  }

  /**
   * @param {Path} path
   * @param {string} value If it is empty, the key is removed, unless `style` is "required".
   * @param {"text" | "required" | "source"} style "source" is for a value that is typed in YAML.
   * @param {string} text
   */
  withValue(path, value, style, text) {
    if (style === "source") return value.trim() ? setSource(text, path, value) : remove(text, path);
    return value || style === "required" ? setText(text, path, value) : remove(text, path);
  }

  /**
   * @param {import("./dom.js").Field} control
   * @param {unknown} value What the file has now.
   * @param {(text: string) => string | undefined} change
   */
  bind(control, value, change) {
    if (control.nextElementSibling?.matches(".refused")) control.nextElementSibling.remove();
    control.disabled = typeof value === "object" && value !== null;
    control.value = control.disabled ? JSON.stringify(value) : String(value ?? "");
    let [before, after] = ["", ""];
    // Each keystroke starts again from the text before the first. So a value that is refused leaves no half of
    // itself, and one that is emptied and typed again keeps its place.
    control.oninput = () => {
      if (this.file.text !== after) before = this.file.text;
      this.file.text = before;
      if (!this.apply(control, change(before))) this.copy.note(this.file);
      after = this.file.text;
    };
  }

  /**
   * @param {import("./dom.js").Field} control
   * @param {Path} path
   * @param {unknown} value
   */
  bindText(control, path, value) {
    this.bind(control, value, (text) => this.withValue(path, control.value, "text", text));
  }
}
