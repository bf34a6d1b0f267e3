// The problem's page: keeps each language's files, and sends them without leaving the page.

import { codeBox } from "./code-box.js";
import { element } from "./dom.js";
import { Drafts } from "./drafts.js";
import { linkErrors } from "./error-links.js";
import { FileTabs } from "./file-tabs.js";
import { parsePage, refresh, request, update } from "./live.js";

/** @typedef {import("./code-box.js").SourceFile} SourceFile */

const form = /** @type {HTMLFormElement} */ (element("solution-form"));
const select = /** @type {HTMLSelectElement} */ (element("language"));
/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));

/**
 * @type {ConstructorParameters<typeof Drafts>[0] & {files: SourceFile[], isChosen: boolean,
 *   languages: Record<string, {extension: string, starter: SourceFile[]} | undefined>}}
 */
const state = JSON.parse(element("editor").dataset.state ?? "");
/** @type {Map<string, SourceFile[]>} What the editor has held, by language. */
const opened = new Map();
let language = "";

/** @type {Drafts} */
const drafts = new Drafts(state, () => field("csrf")?.value ?? "", (status) => {
  element("draft").textContent = element("draft").dataset[status] ?? "";
  element("conflict").hidden = status !== "conflict";
  const other = /** @type {Element} */ (element("conflict").lastElementChild);
  other.textContent = drafts.conflict?.files.map((file) => file.text).join("\n").slice(0, 3000) ?? "";
});
function noteChange() {
  drafts.note(language, tabs.files);
  // Whoever types means the editor's code, and no longer a file that they chose before.
  const upload = field("files");
  if (upload) upload.value = "";
}
const box = codeBox(/** @type {HTMLTextAreaElement} */ (element("source")), noteChange);
/** @type {FileTabs} */
const tabs = new FileTabs(element("file-bar"), box, noteChange);

const plainName = () => `solution${state.languages[language]?.extension ?? ""}`;

/**
 * @param {string} chosen
 * @param {SourceFile[]} files
 */
function open(chosen, files) {
  language = select.value = chosen;
  const some = files.length > 0 ? files : [{ name: "", text: "" }];
  const own = files === opened.get(chosen) ? files : some.map(({ name, text }) => ({ name: name || plainName(), text }));
  opened.set(chosen, own);
  tabs.show(own);
}

/** Code comes along to a language that has none yet, since it may have been typed under the wrong one. */
function changeLanguage() {
  const chosen = select.value;
  const known = [opened.get(chosen), drafts.filesOf(chosen), state.languages[chosen]?.starter];
  const own = known.find((files) => files?.some((file) => file.text.trim()));
  const [{ text }] = tabs.files;
  const isUntouched = text === state.languages[language]?.starter[0]?.text;
  const carries = tabs.files.length === 1 && text.trim() && !isUntouched && (!own || (language === "" && own === known[2]));
  open(chosen, carries ? [{ name: "", text }] : (own ?? []));
  if (carries) noteChange();
}

/** @param {string} text */
function showRefusal(text) {
  element("refusal").textContent = text;
  element("refusal").hidden = !text;
}

/**
 * @param {Document} page
 * @param {string[]} names
 */
function copyFields(page, names) {
  for (const name of names) {
    const [own, fresh] = [field(name), page.querySelector(`#solution-form [name=${name}]`)];
    if (own && (fresh instanceof HTMLInputElement || fresh instanceof HTMLTextAreaElement)) own.value = fresh.value;
  }
}

/**
 * Chosen files go in place of the editor's, as they do with no scripts.
 * @param {HTMLButtonElement | null} button
 * @returns {RequestInit}
 */
function requestFor(button) {
  const data = new FormData(form);
  if (button?.name) data.set(button.name, button.value);
  data.set("source", tabs.files[0].text);
  if (field("files")?.files?.length || (tabs.files.length === 1 && tabs.files[0].name === plainName())) return { body: data };
  data.delete("source");
  return { headers: { "Content-Type": "application/json" }, body: JSON.stringify({ ...Object.fromEntries(data), files: tabs.files }) };
}

/** @param {HTMLButtonElement | null} button */
async function send(button) {
  if (form.getAttribute("aria-busy") === "true") return;
  form.setAttribute("aria-busy", "true");
  const answer = await request(form.action, { method: "POST", redirect: "manual", ...requestFor(button) }, 120);
  const page = answer?.isRedirect ? await refresh() : answer && parsePage(answer.text);
  form.removeAttribute("aria-busy");
  element("sign-in-again").hidden = answer?.status !== 401;
  if (page) copyFields(page, ["csrf", "penalty"]);
  if (!answer?.isRedirect) {
    if (page?.getElementById("solution-form")) update(page);
    return showRefusal(page?.querySelector(".banner.error")?.textContent ?? element("refusal").dataset.unsent ?? "");
  }
  showRefusal("");
  if (page) copyFields(page, button?.name === "smallest_of" ? ["once", "input"] : ["once"]);
  if (button?.name === "smallest_of") field("input")?.closest("details")?.setAttribute("open", "");
  const upload = field("files");
  if (page && upload?.files?.length && !button?.name) {
    // Otherwise the next attempt would send the same files again, and not what the editor shows.
    upload.value = "";
    const sent = JSON.parse(page.getElementById("editor")?.dataset.state ?? "{}").files ?? [];
    const typed = tabs.files.some((file) => file.text.trim());
    if (!typed) open(/** @type {HTMLSelectElement} */ (page.getElementById("language")).value, sent);
  }
  element("result").scrollIntoView({ block: "nearest" });
}

/** @param {KeyboardEvent} event */
function runOnKey(event) {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  const input = field("input");
  const usesInput = input?.value && input.closest("details")?.open;
  const button = (usesInput ? null : form.querySelector("[value=samples]")) ?? form.querySelector("[value=input]");
  if (!(button instanceof HTMLButtonElement)) return;
  event.preventDefault();
  send(button);
}

const unsaved = state.isChosen ? undefined : [...drafts.unsaved.values()].pop();
open(unsaved?.language ?? select.value, unsaved?.files ?? state.files);
// A reload is to show the draft, and not the old attempt again.
if (state.isChosen) drafts.protect(language, tabs.files);
if (state.isChosen) history.replaceState(null, "", location.pathname + location.hash);
select.addEventListener("change", changeLanguage);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  send(/** @type {HTMLButtonElement | null} */ (event.submitter));
});
document.addEventListener("keydown", runOnKey);
for (const button of element("conflict").querySelectorAll("button")) {
  button.addEventListener("click", () => {
    const other = drafts.settleConflict(button.value === "own");
    if (other) open(other.language, other.files);
  });
}
linkErrors(() => tabs.files.map((file) => file.name), (file, line) => {
  tabs.show(tabs.files, file);
  box.goTo(line);
});
