// A problem's written tests, with a table for each list of them.

import { element, field, fromTemplate, part, showText, words } from "./dom.js";
import { Layout, read, remove, setSource } from "./yaml-edit.js";

/** @typedef {import("./yaml-edit.js").Path} Path */
/** @typedef {import("./yaml-fields.js").YamlFields} YamlFields */

const maxRows = 200;
const givenKeys = ["code", "arguments", "input"];
const expectedKeys = ["returns", "equals", "raises", "output"];
/** Their values are data, and not text. */
const dataKeys = ["arguments", "returns"];

/**
 * A box, and a list that says which key it holds.
 * @param {YamlFields} fields
 * @param {HTMLElement} row
 * @param {"given" | "expected"} name
 * @param {{path: Path, data: Record<string, unknown>, layout: Layout}} test
 * @param {string} usual The key for a test that has none of them.
 */
function bindChoice(fields, row, name, { path, data, layout }, usual) {
  const [box, list] = [field(row, name), field(row, `${name}_key`)];
  const keyIn = (/** @type {object} */ test) => (name === "given" ? givenKeys : expectedKeys).find((one) => one in test) ?? usual;
  const key = keyIn(data);
  const change = (/** @type {string} */ text) => {
    const isData = box.toggleAttribute("data-source", dataKeys.includes(list.value));
    const old = keyIn(Object(path.reduce((inner, step) => inner?.[step], read(text))));
    const added = fields.withValue([...path, list.value], box.value, isData ? "source" : name === "given" ? "required" : "text", text);
    return added === undefined || list.value === old ? added : remove(added, [...path, old]);
  };
  list.value = key;
  fields.bind(box, dataKeys.includes(key) ? layout.sourceOf([...path, key]) : data[key], change);
  box.rows = Math.min(8, Math.max(2, box.value.split("\n").length));
  list.disabled = box.disabled;
  list.onchange = () => box.dispatchEvent(new Event("input"));
  return key;
}

/**
 * @param {YamlFields} fields
 * @param {() => void} onChange Called when rows have come or gone.
 */
export function showTests(fields, onChange) {
  const problem = read(fields.file.text);
  const layout = new Layout(fields.file.text);
  /** @type {{title: string, path: Path, tests: unknown}[]} */
  const lists = [
    { title: words("samples"), path: ["samples"], tests: problem.samples },
    ...(problem.groups && !problem.tests ? [] : [{ title: words("hidden"), path: ["tests"], tests: problem.tests }]),
    ...(Array.isArray(problem.groups) ? problem.groups : []).map((/** @type {any} */ group, /** @type {number} */ index) => (
      { title: words("group", group?.name ?? index + 1), path: ["groups", index, "tests"], tests: group?.tests })),
  ];
  const hasCode = lists.some(({ tests }) => Array.isArray(tests) && tests.some((test) => test?.code !== undefined));
  const [given, expected] = problem.function ? ["arguments", "returns"] : hasCode ? ["code", "returns"] : ["input", "output"];
  const refresh = () => {
    showTests(fields, onChange);
    onChange();
  };

  element("tests").replaceChildren(...lists.map(({ title, path, tests }, number) => {
    const table = fromTemplate("tests-template");
    const rows = Array.isArray(tests) ? tests : [];
    part(table, "title").textContent = title;
    showText(part(table, "more"), rows.length > maxRows || (tests && !Array.isArray(tests)) ? words("moreTests") : "");
    part(table, "table").hidden = rows.length === 0;
    part(table, "rows").append(...rows.slice(0, maxRows).map((one, index) => {
      const row = fromTemplate("test-template");
      const test = { path: [...path, index], data: one && typeof one === "object" ? one : {}, layout };
      const shown = [bindChoice(fields, row, "given", test, given), bindChoice(fields, row, "expected", test, expected)];
      for (const key of ["name", "points", "hint"]) fields.bindText(field(row, key), [...test.path, key], test.data[key]);
      const others = Object.keys(test.data).filter((key) => ![...shown, "name", "points", "hint"].includes(key));
      showText(part(row, "others"), others.length > 0 ? words("otherKeys", others.join(", ")) : "");
      row.dataset.path = JSON.stringify(test.path);
      const button = part(row, "remove");
      button.onclick = () => {
        if (!fields.apply(button, remove(fields.file.text, test.path))) return;
        refresh();
        part(element("tests").children[number], "add").focus();
      };
      return row;
    }));
    const add = part(table, "add");
    add.onclick = () => {
      const blank = given === "arguments" ? "{arguments: []}" : `{${given}: ""}`;
      if (!fields.apply(add, setSource(fields.file.text, [...path, rows.length], blank))) return;
      refresh();
      const row = part(element("tests").children[number], "rows").lastElementChild;
      if (row) field(row, "given").focus();
    };
    return table;
  }));
}

/**
 * Shows each finding in the row of the test that it is about.
 * @param {import("./working-copy.js").EditedFile} file
 * @param {string[]} findings Lines like `a.yaml:3:5: error: ...`.
 */
export function markTests(file, findings) {
  const layout = new Layout(file.text);
  const own = findings.filter((line) => line.startsWith(`${file.name}:`)).map((line) => /^(\d+)[\d:]* (.*)/.exec(line.slice(file.name.length + 1)));
  for (const row of element("tests").querySelectorAll("tr")) {
    if (!row.dataset.path) continue;
    const [first, last] = layout.linesOf(JSON.parse(row.dataset.path));
    const said = own.flatMap((match) => (match && Number(match[1]) >= first && Number(match[1]) <= last ? [match[2]] : []));
    showText(part(row, "finding"), [...new Set(said)].join("\n"));
  }
}
