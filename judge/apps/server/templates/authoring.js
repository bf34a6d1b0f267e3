// The editor's page: moves between its parts, shows findings, and verifies, tries and publishes.

import { outlineOf, shortName, showAssignment } from "./assignment-form.js";
import { element, field, folderOf, showText, words } from "./dom.js";
import { linkErrors } from "./error-links.js";
import { FileBrowser } from "./file-browser.js";
import { request } from "./live.js";
import { ProblemForm } from "./problem-form.js";
import { markTests } from "./tests-table.js";
import { WorkingCopy } from "./working-copy.js";

const page = element("authoring");
const assignment = page.dataset.assignment ?? "";
const copy = new WorkingCopy(`/api/v1${assignment}/copy`, page.dataset.csrf ?? "");

/** @param {unknown} error */
function showFailure(error) {
  showText(element("refusal"), error instanceof Error && !copy.conflict ? error.message : "");
  element("conflict").hidden = !copy.conflict;
  element("conflict-name").textContent = copy.conflict?.name ?? "";
  if (copy.unsaved.size > 0) element("saving").textContent = words("unsaved");
}
/** @param {Promise<unknown>} work */
const watch = (work) => void work.catch(showFailure);

const problemForm = new ProblemForm(copy, watch);
const browser = new FileBrowser(copy, watch);
/** The YAML file that the open part is about, and what reading it last found. */
let checked = { name: "", findings: /** @type {string[]} */ ([]) };
let seed = 0;
let checks = 0;

const hasRefused = () => Boolean(page.querySelector(".refused"));
const problemIndex = () => Number(/^#problem-(\d+)$/.exec(location.hash)?.[1] ?? 0) - 1;

function showFindings() {
  const trial = copy.state.trial?.current || copy.state.changed ? copy.state.trial : null;
  const isVerifying = trial?.state === "verifying";
  const status = !trial ? "" : isVerifying ? "verifying" : !trial.current ? "stale" : trial.state === "verified" ? "verified" : "failed";
  showText(element("trial-state"), status && words(status));
  element("trial-state").className = `tag ${{ verified: "AC", failed: "WA" }[String(status)] ?? "undecided"}`;
  const texts = { report: trial && !isVerifying ? trial.report.trim() : "", findings: checked.findings.join("\n") };
  for (const [id, text] of Object.entries(texts)) if (element(id).textContent !== text) showText(element(id), text);
  element("result").hidden = !status && !texts.findings;
  document.dispatchEvent(new Event("updated"));
  const lines = [...checked.findings, ...(trial?.current ? trial.report.split("\n") : [])];
  if (problemForm.file && !problemForm.form.hidden) markTests(problemForm.file, lines);
}

async function check() {
  const [name, turn] = [checked.name, ++checks];
  const found = copy.names.includes(name) ? await copy.call("GET", "/check", { name, seed: String(seed) }) : { findings: [], examples: [] };
  if (turn !== checks) return;
  checked = { name, findings: found.findings };
  problemForm.showExamples(found);
  showFindings();
}

/**
 * Shows the part that the address names.
 * @param {string} [file]
 * @param {number} [line]
 */
async function showPart(file, line) {
  const outline = await outlineOf(copy);
  const problem = outline.problems[problemIndex()];
  const current = problem || location.hash === "#files" ? location.hash : "#assignment";
  const parts = [
    ["#assignment", words("assignment")],
    ...outline.problems.map(({ entry }, index) => [`#problem-${index + 1}`, shortName(entry)]),
    ["#files", words("files")],
  ];
  const hadFocus = element("parts").contains(document.activeElement);
  element("parts").replaceChildren(...parts.map(([href, textContent]) => (
    Object.assign(document.createElement("a"), { href, textContent, ariaCurrent: href === current ? "page" : null }))));
  if (hadFocus) /** @type {HTMLElement} */ (element("parts").querySelector("[aria-current]")).focus();
  for (const id of ["assignment-form", "problem-form", "files-form", "no-form"]) element(id).hidden = true;
  for (const note of page.querySelectorAll(".refused")) note.remove();
  const top = outline.file?.name ?? outline.problems[0].yaml;
  checked = { name: problem ? problem.yaml : top, findings: [] };
  if (problem) await problemForm.show(problem.yaml);
  else if (current === "#files") await browser.show(file ?? (browser.name || top), line);
  else showAssignment(copy, outline, (work) => watch(work.then(goToProblem)));
  await check();
}

/** @param {number | undefined} index */
function goToProblem(index) {
  if (index !== undefined) history.pushState(null, "", `#problem-${index + 1}`);
  return showPart();
}

/** The server then has all that the page shows. */
async function saveAll() {
  if (hasRefused()) throw new Error(words("someRefused"));
  await copy.save();
}

async function awaitTrial() {
  while (copy.state.trial?.state === "verifying") {
    await new Promise((resume) => setTimeout(resume, 700));
    copy.state = await copy.call("GET", "");
    showFindings();
  }
}

async function verify() {
  await saveAll();
  await copy.call("POST", "/verify");
  await copy.readState();
  await awaitTrial();
  element("result").scrollIntoView({ block: "nearest" });
}

async function tryAsStudent() {
  await saveAll();
  await awaitTrial();
  if (!copy.state.trial?.current || copy.state.trial.state !== "verified") await verify();
  if (copy.state.trial?.state !== "verified") return;
  const trial = `/assignments/${copy.state.trial.assignment}`;
  const problem = JSON.parse((await request(`/api/v1${trial}`))?.text ?? "{}").problems?.[problemIndex()];
  location.assign(problem ? `${trial}/problems/${encodeURIComponent(problem.id)}` : trial);
}

async function publish() {
  await saveAll();
  const replace = copy.state.outdated;
  if (replace && !confirm(words("outdated"))) return;
  await copy.call("POST", "/publish", { regrade: String(field(page, "regrade").checked), replace: String(replace) });
  location.assign(`${assignment}/settings`);
}

async function discard() {
  if (!confirm(words("discard"))) return;
  copy.unsaved.clear();
  for (const note of page.querySelectorAll(".refused")) note.remove();
  await copy.save().catch(() => {});
  await copy.call("POST", "/discard");
  location.reload();
}

async function download() {
  await saveAll();
  location.assign(`${copy.address}/files.zip`);
}

/** @param {boolean} keepsOwn */
async function settleConflict(keepsOwn) {
  if (keepsOwn && copy.conflict) copy.conflict.revision = undefined;
  else copy.forget(copy.conflict?.name ?? "");
  await copy.save();
  await showPart();
}

const actions = {
  verify, try: tryAsStudent, publish, discard, download,
  "keep-own": () => settleConflict(true),
  "take-other": () => settleConflict(false),
  "draw-again": () => (++seed, check()),
};
for (const [id, action] of Object.entries(actions)) {
  element(id).onclick = () => {
    if (element(id).ariaBusy) return;
    element(id).ariaBusy = "true";
    watch(action().finally(() => (element(id).ariaBusy = null)));
  };
}
copy.addEventListener("saving", () => (element("saving").textContent = words("saving")));
copy.addEventListener("failed", (event) => showFailure(/** @type {CustomEvent} */ (event).detail));
copy.addEventListener("rows", showFindings);
copy.addEventListener("state", () => {
  const { changed, version, outdated } = copy.state;
  showFailure(undefined);
  element("saving").textContent = words(hasRefused() ? "unsaved" : copy.unsaved.size > 0 ? "saving" : changed ? "changed" : "unchanged", version);
  element("outdated").hidden = !outdated;
  showFindings();
  watch(check());
});
/** Those of the open problem come first, since a program's errors name a file without its folder. */
const likelyNames = () => {
  const isNear = (/** @type {string} */ name) => Number(name.startsWith(folderOf(checked.name)));
  return copy.names.sort((a, b) => isNear(b) - isNear(a));
};
linkErrors(likelyNames, (file, line, names) => {
  history.pushState(null, "", "#files");
  watch(showPart(names[file], line));
});
addEventListener("hashchange", () => watch(showPart()));
addEventListener("beforeunload", (event) => (copy.unsaved.size > 0 || hasRefused()) && event.preventDefault());
element("parts").addEventListener("click", (event) => hasRefused() && !confirm(words("leave")) && event.preventDefault());
page.hidden = false;
watch(copy.readState().then(() => showPart()).then(awaitTrial));
