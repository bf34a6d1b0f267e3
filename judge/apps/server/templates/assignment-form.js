// The assignment's title, and its list of problems.

import { element, field, folderOf, fromTemplate, part, resolve, showText, words } from "./dom.js";
import { moveUp, quoted, read, remove, setSource } from "./yaml-edit.js";
import { YamlFields } from "./yaml-fields.js";

/** @typedef {import("./working-copy.js").WorkingCopy} WorkingCopy */
/** @typedef {{file?: import("./working-copy.js").EditedFile, problems: {entry: string, yaml: string}[]}} Outline */

/**
 * Finds the assignment's file as the server does, and each problem's YAML file, if it has one here.
 * @param {WorkingCopy} copy
 * @returns {Promise<Outline>}
 */
export async function outlineOf(copy) {
  const depth = (/** @type {string} */ name) => name.split("/").length;
  const yamls = copy.names.filter((name) => /\.ya?ml$/.test(name) && depth(name) <= 3).sort((a, b) => depth(a) - depth(b));
  for (const name of yamls.filter((one) => !/(^|\/)(problem|testdata)\.yaml$/.test(one))) {
    const file = await copy.open(name);
    if (!/^\W*problems\W*:/m.test(file.text)) continue;
    const problems = [read(file.text)?.problems ?? []].flat().map((item) => {
      const entry = String(item?.problem ?? item);
      const path = resolve(folderOf(name), entry);
      const own = [path, `${path}/problem.yaml`, `${path}/problem.yml`].find((one) => /\.ya?ml$/.test(one) && copy.names.includes(one));
      return { entry, yaml: own ?? "" };
    });
    return { file, problems };
  }
  return { problems: [{ entry: yamls[0] ?? copy.names[0] ?? "", yaml: yamls[0] ?? "" }] };
}

/** @param {string} entry */
export const shortName = (entry) => entry.replace(/\/problem\.ya?ml$/, "").replace(/\.ya?ml$/, "").replace(/.*\//, "");

/**
 * @param {WorkingCopy} copy
 * @param {Outline} outline
 * @param {(work: Promise<number | undefined>) => void} onChange The work gives the problem to open, if any.
 */
export function showAssignment(copy, { file, problems }, onChange) {
  const form = element("assignment-form");
  const data = file && read(file.text);
  form.hidden = !data;
  showText(element("no-form"), data ? "" : words(file ? "unreadable" : "alone"));
  if (!file || !data) return;
  const fields = new YamlFields(copy, file);
  const items = [data.problems ?? []].flat();
  fields.bindText(field(form, "title"), ["title"], data.title);
  part(form, "rows").replaceChildren(...problems.map(({ entry }, index) => {
    const row = fromTemplate("problem-template");
    const path = ["problems", index];
    Object.assign(part(row, "link"), { textContent: shortName(entry), href: `#problem-${index + 1}` });
    const points = field(row, "points");
    fields.bind(points, items[index]?.points, (before) => {
      const isBare = typeof read(before)?.problems?.[index] === "string";
      const text = isBare ? setSource(before, path, `{problem: ${quoted(entry)}}`) : before;
      return text && fields.withValue([...path, "points"], points.value, "text", text);
    });
    for (const [name, change] of Object.entries({ up: moveUp, remove })) {
      const button = part(row, name);
      button.hidden = name === "up" ? index === 0 : problems.length === 1;
      button.onclick = () => fields.apply(button, change(file.text, path)) && onChange(Promise.resolve(undefined));
    }
    return row;
  }));

  const addProblem = async () => {
    const isFree = (/** @type {number} */ n) => !copy.names.some((name) => name.startsWith(`${resolve(folderOf(file.name), `problem-${n}`)}/`));
    let number = problems.length + 1;
    while (!isFree(number)) ++number;
    const id = field(form, "id").value || `problem-${number}`;
    const added = await copy.call("POST", "/problems", { source: field(form, "source").value, id, folder: folderOf(file.name) });
    const entry = `{problem: ${quoted(added.problem)}, points: ${added.points}}`;
    const isListed = fields.apply(part(form, "add"), setSource(file.text, ["problems", problems.length], entry));
    field(form, "id").value = "";
    await copy.save();
    return isListed ? problems.length : undefined;
  };
  part(form, "add").onclick = () => onChange(addProblem());
}
