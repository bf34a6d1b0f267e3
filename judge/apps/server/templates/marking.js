// Marking by keyboard. Comments are sent without leaving the page, so that ticks which are not saved yet stay.

import { element, field, showText } from "./dom.js";
import { parsePage, refresh, request } from "./live.js";

const marks = /** @type {HTMLFormElement} */ (element("marks-form"));
const comment = /** @type {HTMLFormElement} */ (element("comment-form"));
const items = /** @type {HTMLInputElement[]} */ ([...marks.querySelectorAll("[name=items]")]);
let isSaving = false;

function showTotal() {
  const total = items.reduce((sum, item) => sum + (item.checked ? Number(item.dataset.points) : 0), Number(marks.dataset.start));
  element("marks-total").textContent = String(Number(Math.min(Number(marks.dataset.max), Math.max(0, total)).toFixed(2)));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  if (comment.contains(target) && event.key === "Enter" && (event.ctrlKey || event.metaKey)) return comment.requestSubmit();
  if (comment.contains(target) && event.key === "Escape") return /** @type {HTMLElement} */ (target).blur();
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("textarea, select, input:not([type=checkbox])")) return;
  if (event.key === "Enter" && target.closest("a, button, summary")) return;
  // By position, so that the keys also work while the keyboard is set to Korean.
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    Enter: () => marks.requestSubmit(),
    KeyJ: () => element("next").click(),
    KeyK: () => element("previous").click(),
    KeyC: () => field(comment, "text").focus(),
    KeyA: () => field(marks, "alike")?.click(),
  };
  const item = /^[1-9]$/.test(event.key) ? items[Number(event.key) - 1] : undefined;
  const action = item ? () => item.click() : actions[event.key === "Enter" ? "Enter" : event.code];
  if (!action) return;
  event.preventDefault();
  action();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {Element} */ (event.target);
  const line = getSelection()?.isCollapsed ? target.closest("#files [data-line]") : null;
  if (line) {
    field(comment, "file").value = line.closest("section")?.querySelector("h2")?.textContent ?? "";
    field(comment, "line").value = line.getAttribute("data-line") ?? "";
  }
  if (target.matches("[data-saved]")) field(comment, "text").value = target.textContent ?? "";
  if (line || target.matches("[data-saved]")) field(comment, "text").focus({ preventScroll: true });
}

/** @param {SubmitEvent} event */
async function onSubmit(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  isSaving = form === marks;
  if (isSaving) return;
  event.preventDefault();
  const body = new FormData(form);
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  if (button?.name) body.set(button.name, button.value);
  const answer = await request(form.action, { method: "POST", redirect: "manual", body });
  const refusal = parsePage(answer?.text ?? "").querySelector(".banner.error")?.textContent ?? element("refusal").dataset.unsent;
  showText(element("refusal"), answer?.isRedirect ? "" : (refusal ?? ""));
  if (!answer?.isRedirect) return;
  if (form === comment) {
    comment.reset();
    /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  }
  await refresh();
}

marks.addEventListener("change", showTotal);
document.addEventListener("keydown", onKey);
document.addEventListener("click", onClick);
element("marking-tools").addEventListener("submit", onSubmit);
addEventListener("beforeunload", (event) => {
  const hasTicked = !isSaving && items.some((item) => item.checked !== item.defaultChecked);
  if (hasTicked || field(comment, "text").value.trim()) event.preventDefault();
});
