// Saves what is typed to the server. Until the server has it, the browser keeps it too.

import { request } from "./live.js";

/** @typedef {import("./code-box.js").SourceFile} SourceFile */
/** @typedef {{language: string, files: SourceFile[], revision: string}} Draft */
/** @typedef {"saving" | "saved" | "kept" | "lost" | "conflict"} Status `kept` is in this browser alone. */

const pause = 1500;

export class Drafts {
  /**
   * @param {{user: number, now: number, hidesBefore: number, drafts: Draft[]}} state Times are the server's, in seconds.
   * @param {() => string} formToken
   * @param {(status: Status) => void} report
   */
  constructor(state, formToken, report) {
    this.address = `/api/v1${location.pathname}/drafts`;
    // What was typed before an exam stays apart from what is typed during it.
    this.key = `drafts ${state.user} ${location.pathname}${state.hidesBefore ? " exam" : ""}`;
    this.now = () => state.now + performance.now() / 1000;
    this.formToken = formToken;
    this.report = report;
    /** As the server has them, by language. */
    this.stored = new Map(state.drafts.map((draft) => [draft.language, draft]));
    /** @type {Map<string, Draft & {typed: number}>} Each has the revision that it started from. The newest is last. */
    this.unsaved = new Map();
    /** @type {Draft | undefined} The other version, while the student has yet to choose. */
    this.conflict = undefined;
    this.timer = 0;
    this.isKept = true;
    try {
      for (const draft of JSON.parse(localStorage.getItem(this.key) ?? "[]")) {
        if (draft.typed >= state.hidesBefore) this.unsaved.set(draft.language, draft);
      }
    } catch {
      this.isKept = false;
    }
    this.schedule(0);
  }

  /** @param {string} language */
  filesOf(language) {
    return (this.unsaved.get(language) ?? this.stored.get(language))?.files;
  }

  /**
   * @param {string} language
   * @param {SourceFile[]} files
   */
  note(language, files) {
    const revision = (this.unsaved.get(language) ?? this.stored.get(language))?.revision ?? "";
    this.unsaved.delete(language);
    this.unsaved.set(language, { language, revision, files: files.map((file) => ({ ...file })), typed: this.now() });
    this.keep();
    if (!this.conflict && !this.timer) this.report("saving");
    this.schedule(pause);
  }

  /**
   * Returns the other version if that is the one to go on with.
   * @param {boolean} keepsOwn
   */
  settleConflict(keepsOwn) {
    const other = this.conflict;
    if (!other) return undefined;
    this.conflict = undefined;
    const own = this.unsaved.get(other.language);
    if (own && keepsOwn) own.revision = other.revision;
    else this.unsaved.delete(other.language);
    this.keep();
    this.report(keepsOwn ? "saving" : "saved");
    this.schedule(0);
    return keepsOwn ? undefined : other;
  }

  keep() {
    try {
      if (this.unsaved.size === 0) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, JSON.stringify([...this.unsaved.values()]));
      this.isKept = true;
    } catch {
      this.isKept = false;
    }
  }

  /** @param {number} delay */
  schedule(delay) {
    if (this.timer || this.conflict || this.unsaved.size === 0) return;
    this.timer = setTimeout(async () => {
      const status = await this.save([...this.unsaved.values()][0]);
      this.timer = 0;
      this.report(status === "saved" && this.unsaved.size > 0 ? "saving" : status);
      this.schedule(status === "saved" ? pause : 3 * pause);
    }, delay);
  }

  /**
   * @param {Draft} draft
   * @returns {Promise<Status>}
   */
  async save(draft) {
    const { language, files, revision } = draft;
    const body = JSON.stringify({ csrf: this.formToken(), language, files, revision });
    const answer = await request(this.address, { method: "POST", headers: { "Content-Type": "application/json" }, body });
    if (answer?.status === 409) {
      const list = await request(this.address);
      /** @type {Draft[]} */
      const all = list?.status === 200 ? JSON.parse(list.text).drafts : [];
      this.conflict = all.find((other) => other.language === language);
      if (this.conflict) this.stored.set(language, this.conflict);
    }
    if (answer?.status !== 200) return this.conflict ? "conflict" : this.isKept ? "kept" : "lost";
    const saved = { language, files, revision: JSON.parse(answer.text).revision };
    this.stored.set(language, saved);
    const newest = this.unsaved.get(language);
    if (newest === draft) this.unsaved.delete(language);
    else if (newest) newest.revision = saved.revision;
    this.keep();
    return "saved";
  }
}
