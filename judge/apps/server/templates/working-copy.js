// The assignment's files on the server, and the changes that are on their way there.

import { words } from "./dom.js";
import { parsePage, request } from "./live.js";

/**
 * @typedef {object} EditedFile
 * @property {string} name
 * @property {string} text
 * @property {string | undefined} revision Empty while the server has no such file. Undefined to replace any.
 * @property {boolean} isText
 * @property {boolean} [goesIfEmpty]
 */

/**
 * @typedef {object} CopyState
 * @property {number} version
 * @property {boolean} changed
 * @property {boolean} outdated
 * @property {{name: string, size: number, changed: boolean}[]} files
 * @property {{assignment: number, state: string, current: boolean, report: string} | null} trial
 */

export class Refusal extends Error {
  /**
   * @param {number} status 0 if there was no answer.
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** Sends the events `saving`, `state` once that has been read again, and `failed`. */
export class WorkingCopy extends EventTarget {
  /** @param {string} address @param {string} formToken */
  constructor(address, formToken) {
    super();
    this.address = address;
    this.formToken = formToken;
    /** @type {CopyState} */
    this.state = { version: 0, changed: false, outdated: false, files: [], trial: null };
    /** @type {Map<string, Promise<EditedFile>>} */
    this.opened = new Map();
    /** @type {Set<EditedFile>} */
    this.unsaved = new Set();
    /** @type {EditedFile | undefined} One that somebody else has changed too. */
    this.conflict = undefined;
    /** @type {Promise<unknown>} */
    this.saving = Promise.resolve();
    this.timer = 0;
  }

  /**
   * @param {"GET" | "POST"} method
   * @param {string} path
   * @param {Record<string, string | Blob | undefined>} fields
   * @returns {Promise<any>}
   */
  async call(method, path, fields = {}) {
    const given = Object.entries({ ...fields, lang: document.documentElement.lang }).filter(([, value]) => value !== undefined);
    /** @type {RequestInit} */
    const options = { method };
    if (given.some(([, value]) => typeof value !== "string")) {
      options.body = new FormData();
      for (const [name, value] of [...given, ["csrf", this.formToken]]) options.body.set(name, value);
    } else if (method === "POST") {
      // As JSON, since a form would change the line ends.
      options.headers = { "Content-Type": "application/json" };
      options.body = JSON.stringify({ ...Object.fromEntries(given), csrf: this.formToken });
    }
    const answer = await request(this.address + path + (method === "GET" ? `?${new URLSearchParams(given)}` : ""), options, 120);
    if (answer?.status === 403 && (await this.renewFormToken())) return this.call(method, path, fields);
    const data = answer?.text.startsWith("{") ? JSON.parse(answer.text) : undefined;
    if (answer?.status !== 200 || !data) throw new Refusal(answer?.status ?? 0, data?.translated ?? words("unanswered"));
    return data;
  }

  /** It changes when the teacher signs in again, as they may have done in another tab. */
  async renewFormToken() {
    const fresh = parsePage((await request(location.pathname))?.text ?? "").getElementById("authoring")?.dataset.csrf;
    return Boolean(fresh && fresh !== this.formToken && (this.formToken = fresh));
  }

  async readState() {
    this.state = await this.call("GET", "");
    this.dispatchEvent(new Event("state"));
  }

  get names() {
    return this.state.files.map((file) => file.name);
  }

  /**
   * One that is not there is empty, and is made when it changes.
   * @param {string} name
   */
  open(name) {
    const load = async () => {
      const found = this.names.includes(name) ? await this.call("GET", "/text", { name }) : { text: "", revision: "" };
      return { name, text: found.text ?? "", revision: found.revision, isText: found.text !== null };
    };
    /** @type {Promise<EditedFile>} */
    const file = this.opened.get(name) ?? load();
    this.opened.set(name, file);
    file.catch(() => this.opened.delete(name));
    return file;
  }

  /**
   * Call it when the file's text has changed.
   * @param {EditedFile} file
   */
  note(file) {
    this.unsaved.add(file);
    this.dispatchEvent(new Event("saving"));
    this.saveIn(600);
  }

  /** @param {number} delay */
  saveIn(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save().catch((error) => {
      this.dispatchEvent(new CustomEvent("failed", { detail: error }));
      if (error.status === 0 || error.status === 401 || error.status >= 500) this.saveIn(5000);
    }), delay);
  }

  /** Returns once the server has every change. */
  save() {
    const saveAll = async () => {
      /** @type {unknown[]} One file that is refused does not hold up the others. */
      const failures = [];
      this.conflict = undefined;
      for (const file of [...this.unsaved]) {
        const { name, text, revision } = file;
        const content = file.goesIfEmpty && !text.trim() ? { remove: "1" } : { text };
        try {
          file.revision = (await this.call("POST", "/file", { name, revision, ...content })).revision;
          if (file.text === text) this.unsaved.delete(file);
        } catch (error) {
          if (error instanceof Refusal && error.status === 409) this.conflict = file;
          failures.push(error);
        }
      }
      await this.readState();
      if (failures.length > 0) throw failures[0];
    };
    clearTimeout(this.timer);
    return (this.saving = this.saving.then(saveAll, saveAll));
  }

  /**
   * Drops what has been typed into the file, and reads it again when it is next opened.
   * @param {string} name
   */
  forget(name) {
    this.opened.delete(name);
    for (const file of this.unsaved) if (file.name === name) this.unsaved.delete(file);
  }
}
