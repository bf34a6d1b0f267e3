// The editor's changes to YAML files. usage: node yaml_edit_test.mjs JUDGE

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import process from "node:process";
import test from "node:test";
import { URL, fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../../", import.meta.url));
const folder = fs.mkdtempSync(`${os.tmpdir()}/yaml-edit-`);
process.on("exit", () => fs.rmSync(folder, { recursive: true }));
fs.writeFileSync(`${folder}/package.json`, '{"type": "module"}');
fs.cpSync("/usr/share/nodejs/yaml/browser", `${folder}/yaml`, { recursive: true });
fs.copyFileSync(`${root}judge/apps/server/templates/yaml-edit.js`, `${folder}/yaml-edit.js`);
const { Layout, cutAround, moveUp, read, remove, setSource, setText } = await import(`${folder}/yaml-edit.js`);

const awkward = ["a: b", "#1", "x # y", "'\"\\", "[1, {", "- 1\n- 2\n", "  1\n2\n", "3\n1 2", "null", "010", "*a", "가 나?", "a\n\n# b\n"];

test("a value changes, and no other character does", () => {
  const text = "# top\ntitle:   Old  # why\nlimits: {time: 1s}\nempty:\n";
  assert.equal(setText(text, ["title"], "New: one"), text.replace("Old", '"New: one"'));
  assert.equal(setText(text, ["limits", "memory"], "1GiB"), text.replace("1s", "1s, memory: 1GiB"));
  assert.equal(setText(text, ["empty"], "x"), text.replace("empty:", "empty: x"));
  assert.equal(setText(text, ["late", "cap"], "5"), `${text}late: {cap: 5}\n`);
  assert.equal(remove(text, ["limits", "time"]), text.replace("limits: {time: 1s}\n", ""));
  assert.equal(remove(text, ["title"]), text.replace("title:   Old  ", ""));
  assert.equal(remove(text, ["absent"]), text);
});

test("lists grow, shrink and are reordered in their own style", () => {
  const text = "tests:\n  # first\n  - input: | # typed\n      1\n      2\n    points: 2\n  - {input: b}  # last\nseed: s\n";
  assert.equal(setSource(text, ["tests", 2], "{input: c}"), text.replace("last\n", "last\n  - {input: c}\n"));
  assert.equal(setSource("a: 1", ["tests", 0], "{input: c}"), "a: 1\ntests:\n  - {input: c}");
  assert.equal(remove(text, ["tests", 1]), text.replace("  - {input: b}  # last\n", ""));
  assert.match(setText(text, ["tests", 0, "input"], "3\n4\n"), /# typed\n {2}- input: \|\n {6}3\n {6}4\n {4}points/);
  assert.equal(moveUp("p:\n- a # 1\n- b # 2\n", ["p", 1]), "p:\n- b # 2\n- a # 1\n");
  assert.equal(moveUp("p: [a, {b: 1}]", ["p", 1]), "p: [{b: 1}, a]");
  assert.equal(new Layout("a:\n  - 9007199254740993\n  - k: 'x'\n").sourceOf(["a"]), "[9007199254740993, {k: 'x'}]");
});

test("what would change anything else is refused", () => {
  assert.equal(setText("a: &x 1\nb: *x\n", ["a"], "2"), undefined);
  assert.equal(setText("a: &x 1\nb: *x\n", ["b"], "2"), "a: &x 1\nb: 2\n");
  assert.equal(setText("a: [\n", ["a"], "2"), undefined);
  for (const source of ["[1", "1, 2", "1], b: [2"]) assert.equal(setSource("t: {a: 1}", ["t", "a"], source), undefined);
});

test("a key is cut out with its inner comments, and not the next key's", () => {
  const block = "input: # it\n  - a\n# between\n\n- b\n";
  assert.deepEqual(cutAround(`a: 1\n${block}\n# next\nb: 2`, "input"), ["a: 1\n", block, "\n# next\nb: 2\n"]);
});

test("every sample of every bundled problem can be changed and removed, and keeps the comments", () => {
  const comments = (text) => text.match(/(?:^| )# .*/gm) ?? [];
  let count = 0;
  for (const name of fs.readdirSync(`${root}problems`).filter((one) => one.endsWith(".yaml"))) {
    const text = fs.readFileSync(`${root}problems/${name}`, "utf8");
    for (const [index, sample] of (read(text).samples ?? []).entries()) {
      for (const key of [...Object.keys(sample), "hint"]) {
        const value = awkward[count++ % (awkward.length - 1)];
        const changed = setText(text, ["samples", index, key], value);
        assert.equal(read(changed).samples[index][key], value, name);
        assert.deepEqual(comments(changed.replace("x # y", "")), comments(text), name);
        assert.equal(read(remove(changed, ["samples", index, key])).samples[index][key], undefined, name);
      }
      assert.equal(read(remove(text, ["samples", index])).samples?.length ?? 0, read(text).samples.length - 1, name);
    }
  }
  assert.ok(count > 50);
});

test("the judge reads back what was typed", () => {
  for (const style of ["  - input: x\n    output: x\n", "  - {input: x, output: x}\n"]) {
    const blank = `format: 1\ntests:\n${style.repeat(awkward.length)}`;
    fs.writeFileSync(`${folder}/p.yaml`, awkward.reduce((text, value, index) => setText(text, ["tests", index, "input"], value), blank));
    const out = fs.mkdtempSync(`${folder}/out-`);
    execFileSync(process.argv[2], ["generate", `${folder}/p.yaml`, "--out", out], { env: { ...process.env, JUDGE_CACHE: `${folder}/cache` } });
    const inputs = fs.readdirSync(`${out}/tests`).filter((name) => name.endsWith(".in")).sort();
    assert.deepEqual(inputs.map((name) => fs.readFileSync(`${out}/tests/${name}`, "utf8")), awkward);
  }
});
