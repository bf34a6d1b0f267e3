// Every page works without this file.
"use strict";

function showLocalTimes(root) {
  const format = new Intl.DateTimeFormat(document.documentElement.lang, {
    year: "numeric", month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZoneName: "short",
  });
  for (const time of root.querySelectorAll("time")) {
    time.title = time.dateTime = time.textContent;
    time.textContent = format.format(new Date(time.dateTime));
  }
}

function showMathematics() {
  for (const formula of window.katex ? document.querySelectorAll("x-equation") : []) {
    const displayMode = formula.getAttribute("type") === "display";
    katex.render(formula.textContent, formula, { displayMode, throwOnError: false, strict: "ignore", maxSize: 50 });
  }
}

// Fetches the page again for as long as the region asks for it. What somebody is typing there is never replaced.
async function keepLive(region) {
  let shown = region.innerHTML;
  let isEdited = false;
  region.addEventListener("input", () => { isEdited = true; });
  for (let mark; !isEdited && (mark = region.querySelector("[data-pause]")); ) {
    await new Promise((resume) => setTimeout(resume, Number(mark.dataset.pause)));
    if (document.hidden) continue;
    const response = await fetch(region.dataset.live || location.href).catch(() => null);
    if (!response || response.status >= 500) continue; // the server may be restarting
    const page = new DOMParser().parseFromString(await response.text().catch(() => ""), "text/html");
    const fresh = page.querySelector("[data-live]");
    if (!fresh) return;
    if (isEdited || fresh.innerHTML === shown) continue;
    const focused = region.contains(document.activeElement) && document.activeElement.getAttribute("href");
    region.innerHTML = shown = fresh.innerHTML;
    if (region.dataset.live) document.querySelector(".tabs").replaceWith(page.querySelector(".tabs"));
    showLocalTimes(region);
    suggestTimeZone();
    if (focused) region.querySelector(`[href="${CSS.escape(focused)}"]`)?.focus();
  }
}

function suggestTimeZone() {
  const zone = document.getElementById("zone");
  if (zone && !zone.value) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

function startEditor(source, language) {
  const modes = {
    c: "text/x-csrc", cpp: "text/x-c++src", java: "text/x-java", kotlin: "text/x-kotlin", csharp: "text/x-csharp", pypy: "python",
  };
  const mode = () => modes[language.value] ?? language.value;
  const editor = CodeMirror.fromTextArea(source, {
    mode: mode(), theme: "judge", lineNumbers: true, matchBrackets: true, indentUnit: 4,
    screenReaderLabel: document.getElementById("source-label").textContent,
  });
  const indenting = { Tab: () => editor.execCommand(editor.somethingSelected() ? "indentMore" : "insertSoftTab"), "Shift-Tab": "indentLess" };
  editor.setOption("extraKeys", indenting);
  editor.on("keydown", (_, event) => {
    if (event.key === "Tab" || event.key === "Shift") return;
    editor.setOption("extraKeys", event.key === "Escape" ? { Tab: false, "Shift-Tab": false } : indenting);
  });
  language.addEventListener("change", () => editor.setOption("mode", mode()));
  document.getElementById("editor-help").hidden = false;
}

document.querySelectorAll("[data-live]").forEach(keepLive);
showLocalTimes(document);
showMathematics();
suggestTimeZone();
document.getElementById("secret")?.select();
// A phone's keyboard and selection work better in a plain box.
if (window.CodeMirror && !matchMedia("(pointer: coarse)").matches) {
  startEditor(document.getElementById("source"), document.getElementById("language"));
}
