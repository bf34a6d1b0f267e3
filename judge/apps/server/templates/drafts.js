// Saves what is typed to the server. Until the server has it, the browser keeps it too.

import { request } from "./live.js";

/** @typedef {import("./code-box.js").SourceFile} SourceFile */
/** @typedef {{language: string, files: SourceFile[], revision: string, from_exam?: SourceFile[]}} Draft */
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
    this.prefix = `draft ${state.user} ${location.pathname} `;
    this.tab = Math.random();
    this.now = () => state.now + performance.now() / 1000;
    this.formToken = formToken;
    this.report = report;
    /** As the server has them, by language. */
    this.stored = new Map(state.drafts.map((draft) => [draft.language, draft]));
    /** @type {Map<string, Draft & {typed: number, key: string}>} Each has the revision that it started from. The newest is last. */
    this.unsaved = new Map();
    /** @type {Draft | undefined} The other version, while the student has yet to choose. */
    this.conflict = undefined;
    /** @type {Set<string>} Languages whose stored draft the editor did not open with. */
    this.unseen = new Set();
    this.timer = 0;
    this.turn = 0;
    this.isKept = true;
    try {
      // Each tab has keys of its own. Of several for one language, the older ones wait for the next visit.
      const kept = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix)).map((key) => JSON.parse(localStorage[key]));
      for (const draft of kept.sort((a, b) => a.typed - b.typed)) {
        if (draft.typed >= state.hidesBefore) this.unsaved.set(draft.language, draft);
      }
    } catch {
      this.isKept = false;
    }
    for (const { language, revision, from_exam: files } of state.drafts) {
      if (!files?.length || this.unsaved.has(language)) continue;
      this.unsaved.set(language, { language, files, revision: `not ${revision}`, typed: this.now(), key: "" });
    }
    this.schedule(0);
  }

  /**
   * The editor shows other files than the draft, so the student is asked before those replace it.
   * @param {string} language
   * @param {SourceFile[]} shown
   */
  protect(language, shown) {
    const texts = (/** @type {SourceFile[]} */ files) => JSON.stringify(files.map((file) => file.text));
    if (texts(this.stored.get(language)?.files ?? shown) !== texts(shown)) this.unseen.add(language);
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
    const revision = this.unseen.delete(language) ? "none" : ((this.unsaved.get(language) ?? this.stored.get(language))?.revision ?? "");
    this.drop(language);
    const key = `${this.prefix}${this.tab} ${language}`;
    this.unsaved.set(language, { language, revision, files: files.map((file) => ({ ...file })), typed: this.now(), key });
    this.keep(language);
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
    else this.drop(other.language);
    this.keep(other.language);
    this.report(keepsOwn ? "saving" : "saved");
    this.schedule(0);
    return keepsOwn ? undefined : other;
  }

  /** @param {string} language */
  drop(language) {
    const draft = this.unsaved.get(language);
    this.unsaved.delete(language);
    try {
      // The tab that it came from may have gone on typing.
      if (draft && JSON.parse(localStorage[draft.key] ?? "{}").typed === draft.typed) localStorage.removeItem(draft.key);
    } catch {
      this.isKept = false;
    }
  }

  /** @param {string} language */
  keep(language) {
    const draft = this.unsaved.get(language);
    try {
      if (draft?.key.startsWith(this.prefix + this.tab)) localStorage.setItem(draft.key, JSON.stringify(draft));
      this.isKept = true;
    } catch {
      this.isKept = false;
    }
  }

  /** @param {number} delay */
  schedule(delay) {
    if (this.timer || this.conflict || this.unsaved.size === 0) return;
    this.timer = setTimeout(async () => {
      // In turn, so that one which is refused does not hold up the others.
      const all = [...this.unsaved.values()];
      const status = all.length > 0 ? await this.save(all[this.turn++ % all.length]) : "saved";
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
    if (newest === draft) this.drop(language);
    else if (newest) newest.revision = saved.revision;
    this.keep(language);
    return "saved";
  }
}
