// Small helpers for the pages' scripts. A script's words are in its page, where they are translated.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @typedef {HTMLInputElement & HTMLTextAreaElement} Field Also a select, as far as it is used. */

/** @param {ParentNode} root @param {string} name */
export const field = (root, name) => /** @type {Field} */ (root.querySelector(`[name=${name}]`));

/** @param {ParentNode} root @param {string} name */
export const part = (root, name) => /** @type {HTMLElement} */ (root.querySelector(`[data-part=${name}]`));

/** @param {string} id Of a template. */
export const fromTemplate = (id) =>
  /** @type {HTMLElement} */ (/** @type {HTMLTemplateElement} */ (element(id)).content.firstElementChild?.cloneNode(true));

/**
 * @param {string} key
 * @param {string | number} value It takes the place of {1}.
 */
export const words = (key, value = "") => (element("words").dataset[key] ?? "").replace("{1}", () => String(value));

/** @param {HTMLElement} target @param {string} text */
export function showText(target, text) {
  target.textContent = text;
  target.hidden = !text;
}

/** @param {string} folder @param {string} path */
export function resolve(folder, path) {
  /** @type {string[]} */
  const steps = [];
  for (const step of `${folder}/${path}`.split("/")) {
    if (step === ".." && steps.length > 0) steps.pop();
    else if (step && step !== ".") steps.push(step);
  }
  return steps.join("/");
}

/** @param {string} name */
export const folderOf = (name) => resolve(name, "..");
