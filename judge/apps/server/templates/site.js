// Every page works without its scripts.

import { linkErrors, showLineInListing } from "./error-links.js";
import { keepLive, showLocalTimes } from "./live.js";

function showMathematics() {
  for (const formula of document.querySelectorAll("x-equation")) {
    const displayMode = formula.getAttribute("type") === "display";
    window.katex?.render(formula.textContent ?? "", formula, { displayMode, throwOnError: false, strict: "ignore", maxSize: 50 });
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

keepLive();
showLocalTimes(document);
showMathematics();
document.addEventListener("input", suggestTimeZone);
const secret = document.getElementById("secret");
if (secret instanceof HTMLInputElement) secret.select();
if (document.getElementById("files")) {
  const names = () => [...document.querySelectorAll("#files h2")].map((heading) => heading.textContent ?? "");
  linkErrors(names, showLineInListing);
}
