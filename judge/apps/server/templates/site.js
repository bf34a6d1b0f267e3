// Every page works without this file.
"use strict";

/** @param {ParentNode} root */
function showLocalTimes(root) {
  const format = new Intl.DateTimeFormat(document.documentElement.lang, {
    year: "numeric", month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZoneName: "short",
  });
  for (const time of root.querySelectorAll("time")) {
    time.title = time.dateTime = time.textContent ?? "";
    time.textContent = format.format(new Date(time.dateTime));
  }
}

function showMathematics() {
  for (const formula of document.querySelectorAll("x-equation")) {
    const displayMode = formula.getAttribute("type") === "display";
    window.katex?.render(formula.textContent ?? "", formula, { displayMode, throwOnError: false, strict: "ignore", maxSize: 50 });
  }
}

/**
 * Null if the server is restarting, hangs, or answers with another page.
 * @param {string} address
 */
async function fetchPage(address) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), 15000);
  try {
    const response = await fetch(address, { signal: timeout.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return response.ok && page.querySelector("[data-live]") ? page : null;
  } catch {
    return null;
  }
}

/**
 * Fetches the page again for as long as a live region asks for it. What somebody is typing is never replaced.
 * @param {Element[]} regions
 */
async function keepLive(regions) {
  const shown = new Map(regions.map((region) => [region, region.innerHTML]));
  const address = document.querySelector("[data-address]")?.getAttribute("data-address");
  const nextMark = () => [...shown.keys()].map((region) => region.querySelector("[data-pause]")).find(Boolean);
  for (const region of regions) region.addEventListener("input", () => shown.delete(region));
  for (let mark; (mark = nextMark()); ) {
    const pause = Number(mark.getAttribute("data-pause"));
    await new Promise((resume) => setTimeout(resume, pause));
    if (document.hidden) continue;
    const page = await fetchPage(address ?? location.href);
    document.getElementById("offline")?.toggleAttribute("hidden", page !== null);
    for (const [region, html] of page ? shown : []) {
      const fresh = page?.getElementById(region.id)?.innerHTML ?? "";
      if (fresh === html) continue;
      const focused = region.contains(document.activeElement) && document.activeElement?.getAttribute("href");
      region.innerHTML = fresh;
      shown.set(region, fresh);
      if (address) document.querySelector(".tabs")?.replaceWith(page?.querySelector(".tabs") ?? "");
      showLocalTimes(region);
      if (focused) [...region.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus();
    }
  }
}

/**
 * Only once a time is typed, since a form saves no more than its author changed.
 * @param {Event} event
 */
function suggestTimeZone(event) {
  if (!(event.target instanceof Element && event.target.closest(".times"))) return;
  const zone = document.getElementById("zone");
  if (zone instanceof HTMLInputElement && !zone.value) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/**
 * If sending fails on the way, the page is loaded anew, by Back or by a link. This puts the code into it again.
 * @param {HTMLTextAreaElement} source
 * @param {HTMLSelectElement} language
 */
function keepSentCode(source, language) {
  const form = /** @type {HTMLFormElement} */ (source.form);
  const key = `${location.pathname} ${new FormData(form).get("csrf")}`; // the next user of this tab has another token
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const isUnanswered = sessionStorage.getItem("unanswered") === location.pathname;
  const kept = (navigation?.type === "back_forward" || isUnanswered) && sessionStorage.getItem(key);
  if (kept) [source.value, language.value] = JSON.parse(kept);
  // On the document, so that the editor has first copied its text to the box.
  document.addEventListener("submit", (event) => {
    if (event.target !== form) return;
    sessionStorage.setItem("unanswered", location.pathname);
    const hasFile = [...form.querySelectorAll("input")].some((input) => input.files?.length);
    if (hasFile) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify([source.value, language.value]));
  });
}

/**
 * @param {NonNullable<Window["CodeMirror"]>} library
 * @param {HTMLTextAreaElement} source
 * @param {HTMLSelectElement} language
 */
function startEditor(library, source, language) {
  /** @type {Record<string, string>} */
  const modes = {
    c: "text/x-csrc", cpp: "text/x-c++src", java: "text/x-java", kotlin: "text/x-kotlin", csharp: "text/x-csharp", pypy: "python",
  };
  const mode = () => modes[language.value] ?? language.value;
  const editor = library.fromTextArea(source, {
    mode: mode(), theme: "judge", lineNumbers: true, matchBrackets: true, indentUnit: 4,
    screenReaderLabel: document.getElementById("source-label")?.textContent,
  });
  const indenting = { Tab: () => editor.execCommand(editor.somethingSelected() ? "indentMore" : "insertSoftTab"), "Shift-Tab": "indentLess" };
  editor.setOption("extraKeys", indenting);
  editor.on("keydown", (_, event) => {
    if (event.key === "Tab" || event.key === "Shift") return;
    editor.setOption("extraKeys", event.key === "Escape" ? { Tab: false, "Shift-Tab": false } : indenting);
  });
  language.addEventListener("change", () => editor.setOption("mode", mode()));
  document.getElementById("editor-help")?.removeAttribute("hidden");
}

function start() {
  if (document.referrer && new URL(document.referrer).pathname === sessionStorage.getItem("unanswered")) sessionStorage.removeItem("unanswered");
  keepLive([...document.querySelectorAll("[data-live]")]);
  showLocalTimes(document);
  showMathematics();
  document.addEventListener("input", suggestTimeZone);
  const [secret, source, language] = ["secret", "source", "language"].map((id) => document.getElementById(id));
  if (secret instanceof HTMLInputElement) secret.select();
  if (!(source instanceof HTMLTextAreaElement && language instanceof HTMLSelectElement)) return;
  keepSentCode(source, language);
  // A phone's keyboard and selection work better in a plain box.
  if (window.CodeMirror && !matchMedia("(pointer: coarse)").matches) startEditor(window.CodeMirror, source, language);
}

start();
