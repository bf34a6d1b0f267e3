// Every page but the teacher's editor works without its scripts.

import { linkErrors, showLineInListing } from "./error-links.js";
import { keepLive, refresh, showLocalTimes, showMathematics } from "./live.js";
import { addPickers } from "./time-fields.js";

/**
 * A form that filters a live region does so while one types.
 * @param {HTMLFormElement} form
 */
function filterAtOnce(form) {
  let timer = 0;
  const filter = () => {
    history.replaceState(null, "", `?${new URLSearchParams(/** @type {any} */ (new FormData(form)))}`);
    clearTimeout(timer);
    timer = setTimeout(refresh, 150);
  };
  for (const event of ["input", "change"]) form.addEventListener(event, filter);
}

keepLive();
showLocalTimes(document);
showMathematics(document);
addPickers(document);
document.addEventListener("updated", () => addPickers(document));
for (const form of document.forms) if (form.matches("[data-filter]")) filterAtOnce(form);
// LTI's Dynamic Registration ends with this message, which holds no secret.
document.getElementById("close-registration")?.addEventListener("click", () => {
  (opener ?? parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
});
const secret = document.getElementById("secret");
if (secret instanceof HTMLInputElement) secret.select();
if (document.getElementById("files")) {
  const names = () => [...document.querySelectorAll("#files h2")].map((heading) => heading.textContent ?? "");
  linkErrors(names, showLineInListing);
}
