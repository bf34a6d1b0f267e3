// Every file of the working copy: to edit as text, add, upload, download or delete.

import { element, field, folderOf, part, resolve, words } from "./dom.js";
import { FileBox } from "./file-box.js";

export class FileBrowser {
  /**
   * @param {import("./working-copy.js").WorkingCopy} copy
   * @param {(work: Promise<unknown>) => void} watch Reports a failure.
   */
  constructor(copy, watch) {
    this.copy = copy;
    this.form = element("files-form");
    this.list = field(this.form, "file");
    this.box = new FileBox(copy, "file-box");
    this.name = "";
    this.list.onchange = () => watch(this.show(this.list.value));
    part(this.form, "add").onclick = () => watch(this.add());
    part(this.form, "remove").onclick = () => watch(this.remove());
    field(this.form, "uploads").onchange = () => watch(this.upload());
  }

  /** @param {string} name @param {number} line */
  async show(name = this.name, line = 0) {
    this.form.hidden = false;
    this.name = this.copy.names.includes(name) ? name : (this.copy.names[0] ?? "");
    this.list.replaceChildren(...this.copy.state.files.map((file) => new Option(file.name + (file.changed ? " •" : ""), file.name)));
    this.list.value = this.name;
    part(this.form, "download").setAttribute("href", `${this.copy.address}/file?name=${encodeURIComponent(this.name)}`);
    if ((await this.box.show(this.name)) && line > 0) this.box.box.goTo(line);
  }

  /**
   * @param {string} name
   * @param {Record<string, string | Blob>} content
   */
  async store(name, content) {
    await this.copy.save();
    await this.copy.call("POST", "/file", { name, ...content });
    this.copy.forget(name);
    await this.copy.readState();
    await this.show(name);
  }

  async add() {
    const name = prompt(words("fileName"), folderOf(this.name) && `${folderOf(this.name)}/`)?.trim();
    if (name) await (this.copy.names.includes(name) ? this.show(name) : this.store(name, { text: "", revision: "" }));
  }

  async remove() {
    if (confirm(`${this.name}: ${words("deleteFile")}`)) await this.store(this.name, { remove: "1" });
  }

  async upload() {
    const chooser = field(this.form, "uploads");
    const [folder, files] = [folderOf(this.name), [...(chooser.files ?? [])]];
    chooser.value = "";
    for (const file of files) {
      const name = resolve(folder, file.name.normalize());
      if (!this.copy.names.includes(name) || confirm(words("replaceFile", name))) await this.store(name, { files: file });
    }
  }
}
