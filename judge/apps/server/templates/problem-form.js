// One problem: its statement, limits, reference, input description and tests.

import { codeBox } from "./code-box.js";
import { element, field, folderOf, resolve, showText, words } from "./dom.js";
import { FileBox } from "./file-box.js";
import { showMathematics } from "./live.js";
import { showTests } from "./tests-table.js";
import { cutAround, read } from "./yaml-edit.js";
import { YamlFields } from "./yaml-fields.js";

export class ProblemForm {
  /**
   * @param {import("./working-copy.js").WorkingCopy} copy
   * @param {(work: Promise<unknown>) => void} watch Reports a failure.
   */
  constructor(copy, watch) {
    this.copy = copy;
    this.watch = watch;
    this.form = element("problem-form");
    /** @type {import("./working-copy.js").EditedFile | undefined} The problem's YAML. */
    this.file = undefined;
    this.previewTimer = 0;
    this.statement = new FileBox(copy, "statement-box", () => {
      clearTimeout(this.previewTimer);
      this.previewTimer = setTimeout(() => watch(this.preview()), 250);
    });
    this.reference = new FileBox(copy, "reference-box");
    this.suite = new FileBox(copy, "suite-box");
    this.description = { name: "input.yaml", text: "", key: "input" };
    /** @type {{before: string, after: string, whole: string} | undefined} The rest of the file, as of the last edit here. */
    this.around = undefined;
    this.descriptionBox = codeBox(field(this.form, "description"), () => this.storeDescription());
    field(this.form, "statement_language").onchange = () => watch(this.showStatement());
  }

  /** @param {string} name Of its YAML file. Empty if it has none. */
  async show(name) {
    const file = name ? await this.copy.open(name) : undefined;
    const data = file && read(file.text);
    this.file = data?.format ? file : undefined;
    this.form.hidden = !this.file;
    this.around = undefined;
    showText(element("no-form"), this.file ? "" : words(file && !data ? "unreadable" : "foreign"));
    if (!this.file) return;
    const fields = new YamlFields(this.copy, this.file);
    fields.bindText(field(this.form, "title"), ["title"], data.title);
    for (const limit of ["time", "memory"]) fields.bindText(field(this.form, limit), ["limits", limit], data.limits?.[limit]);
    const reference = field(this.form, "reference");
    fields.bindText(reference, data.reference?.source ? ["reference", "source"] : ["reference"], data.reference?.source ?? data.reference);
    reference.onchange = () => {
      const old = this.reference.file;
      if (old?.revision === "") this.copy.forget(old.name); // its name may have been refused
      this.watch(this.reference.show(this.pathOf(reference.value)).then((file) => {
        // The code comes along to a new name.
        if (!file || file.text || !old?.text) return;
        file.text = old.text;
        this.reference.box.open(file);
        this.copy.note(file);
      }));
    };

    const hasOwnTests = data.suite === undefined && data.coderunner === undefined;
    for (const id of ["input-part", "tests-part"]) element(id).hidden = !hasOwnTests;
    element("suite-part").hidden = hasOwnTests;
    this.description.key = ["function", "class"].find((key) => key in data) ?? "input";
    this.description.text = cutAround(this.file.text, this.description.key)[1];
    this.descriptionBox.open(this.description);
    showTests(fields, () => this.copy.dispatchEvent(new Event("rows")));
    await Promise.all([
      this.showStatement(),
      this.reference.show(reference.disabled ? "" : this.pathOf(reference.value)),
      this.suite.show(this.pathOf([data.suite ?? data.coderunner].flat()[0])),
    ]);
  }

  /** @param {unknown} path As the YAML file has it. */
  pathOf(path) {
    return this.file && typeof path === "string" && path ? resolve(folderOf(this.file.name), path) : "";
  }

  /**
   * By the rules of the key `statement`.
   * @param {string} language
   */
  statementName(language) {
    const stated = read(this.file?.text ?? "")?.statement;
    if (stated && typeof stated === "object") return this.pathOf(stated[language]);
    const name = this.pathOf(stated) || (this.file?.name.replace(/\.ya?ml$/, ".md") ?? "");
    return language === "ko" && !name.includes(".ko.") ? name.replace(/\.\w+$/, ".ko$&") : name;
  }

  async showStatement() {
    const list = field(this.form, "statement_language");
    const written = ["en", "ko"].filter((language) => this.copy.names.includes(this.statementName(language)));
    if (document.activeElement !== list && written.length === 1) list.value = written[0];
    const file = await this.statement.show(this.statementName(list.value));
    // An empty Korean statement would hide the English one.
    if (file) file.goesIfEmpty = list.value === "ko" && typeof read(this.file?.text ?? "")?.statement !== "object";
    element("preview").lang = list.value;
    await this.preview();
  }

  async preview() {
    const { name, text } = this.statement.file ?? { name: "", text: "" };
    const { html } = await this.copy.call("POST", "/statement", { name, text });
    if (text !== (this.statement.file?.text ?? "")) return;
    element("preview").innerHTML = html;
    showMathematics(element("preview"));
  }

  /** What is typed may for a while have no key, or more than one, so the rest of the file is remembered. */
  storeDescription() {
    if (!this.file) return;
    const { text, key } = this.description;
    if (this.around?.whole !== this.file.text) {
      const [before, , after] = cutAround(this.file.text, key);
      this.around = { before, after, whole: "" };
    }
    this.file.text = this.around.whole = this.around.before + (text === "" || text.endsWith("\n") ? text : `${text}\n`) + this.around.after;
    this.copy.note(this.file);
  }

  /** @param {{examples: string[], findings: string[]}} checked */
  showExamples({ examples, findings }) {
    showText(element("no-examples"), examples.length === 0 ? findings.join("\n") : "");
    element("examples").replaceChildren(...examples.map((text) => Object.assign(document.createElement("pre"), { textContent: text, tabIndex: 0 })));
    element("draw-again").hidden = examples.length === 0;
  }
}
