// Changes one value in a YAML text, and leaves every other character alone, comments included.
//
// Each function tries some ways to write the change, and keeps the first that reads back as exactly that change.
// If none does, it returns undefined: as for a value that has aliases, or a text that is not valid.

import { Lexer, isCollection, isMap, isNode, isPair, isScalar, isSeq, parseDocument } from "./yaml/index.js";

/** @typedef {(string | number)[]} Path */
/** @typedef {[number, number, string]} Splice From, to, and what goes there. */

/**
 * Scalars stay text, as they do for the judge.
 * @param {string} text
 */
const parse = (text) => parseDocument(text, { schema: "failsafe", logLevel: "silent" });

/**
 * The text's data, or undefined if it is not valid.
 * @param {string} text
 * @returns {any}
 */
export function read(text) {
  try {
    const document = parse(text);
    return document.errors.length > 0 ? undefined : JSON.parse(JSON.stringify(document.toJS()));
  } catch {
    return undefined; // an alias with no anchor, or a cycle
  }
}

/**
 * @param {unknown} value
 * @returns {string} The same whatever the order of keys.
 */
const canonical = (value) =>
  JSON.stringify(value, (_, one) => (one && typeof one === "object" && !Array.isArray(one) ? Object.fromEntries(Object.entries(one).sort()) : one));

/** @param {string} text @param {number} at */
const lineStart = (text, at) => (at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1);
/** @param {string} text @param {number} at */
const lineEnd = (text, at) => (text + "\n").indexOf("\n", at);
/** @param {string} text @param {number} at */
const indentTo = (text, at) => " ".repeat(at - lineStart(text, at));

/** @param {unknown} item @returns {number} */
const startOf = (item) => (isPair(item) ? startOf(item.key) : isNode(item) ? (item.range?.[0] ?? 0) : 0);

/**
 * Before any comment or line break that follows.
 * @param {string} text
 * @param {unknown} item
 * @returns {number}
 */
function endOf(text, item) {
  if (isPair(item)) return Math.max(endOf(text, item.key), endOf(text, item.value));
  if (isCollection(item) && !item.flow) return endOf(text, item.items[item.items.length - 1]);
  return isNode(item) ? Math.max(startOf(item), text.slice(0, item.range?.[1]).trimEnd().length) : 0;
}

/** @param {string} text */
function commentsIn(text) {
  const tokens = [...new Lexer().lex(text)];
  return tokens.filter((token, index) => token.startsWith("#") && tokens[index - 1] !== "\x1f");
}

/**
 * @param {string} text
 * @param {Path} path
 * @returns {unknown}
 */
const nodeAt = (text, path) => (path.length === 0 ? parse(text).contents : parse(text).getIn(path, true));

/**
 * @param {string} text
 * @param {Path} path
 * @param {(parent: any, key: string | number) => void} change What the splices are meant to do to the data.
 * @param {Splice[]} splices
 */
function firstThatFits(text, path, change, splices) {
  const expected = read(text);
  if (!expected) return undefined;
  change(path.slice(0, -1).reduce((data, key) => data[key], expected), path[path.length - 1]);
  return splices
    .map(([from, to, words]) => text.slice(0, from) + words + text.slice(to))
    .find((changed) => canonical(read(changed)) === canonical(expected));
}

/**
 * Comments from within a value that is replaced go above its line.
 * @param {string} before
 * @param {string | undefined} after
 * @param {number} at
 */
function withAllComments(before, after, at) {
  if (after === undefined) return undefined;
  const kept = commentsIn(after);
  const lost = commentsIn(before).filter((comment) => !kept.includes(comment) || !kept.splice(kept.indexOf(comment), 1));
  const start = lineStart(after, at);
  const whole = after.slice(0, start) + lost.map((comment) => `${comment}\n`).join("") + after.slice(start);
  return canonical(read(whole)) === canonical(read(after)) ? whole : undefined;
}

/**
 * @param {string} text
 * @param {Path} path
 * @param {unknown} value
 * @param {string} flow The value in YAML, on one line.
 * @param {(indent: string) => string} [block] The same on several, for where that can be used.
 * @returns {string | undefined}
 */
function set(text, path, value, flow, block) {
  const [above, key] = [path.slice(0, -1), path[path.length - 1]];
  const parent = nodeAt(text, above);
  if (!isCollection(parent)) {
    const isEmpty = parent === undefined || (isScalar(parent) && !parent.value);
    if (!isEmpty || above.length === 0) return undefined;
    return key === 0 ? set(text, above, [value], `[${flow}]`, (indent) => `\n${indent}  - ${flow}`) : set(text, above, { [key]: value }, `{${key}: ${flow}}`);
  }
  const old = parent.get(key, true);
  const last = parent.items[parent.items.length - 1];
  const indent = indentTo(text, isMap(parent) ? startOf(parent.items[0]) : startOf(parent));
  const label = isMap(parent) ? `${key}: ` : parent.flow ? "" : "- ";
  /** @type {(form: string) => Splice[]} */
  const ways = (form) => {
    if (old !== undefined) return [form, ` ${form}`].map((words) => [startOf(old), endOf(text, old), words]);
    const entry = (label + form).replace(": \n", ":\n");
    const end = last === undefined ? startOf(parent) + 1 : endOf(text, last);
    if (!parent.flow) return [[lineEnd(text, end), lineEnd(text, end), `\n${indent}${entry}`]];
    return [[end, end, last === undefined ? entry : `, ${entry}`]];
  };
  const forms = block && !parent.flow ? [block(indent), flow] : [flow];
  const changed = firstThatFits(text, path, (data) => (data[key] = value), forms.flatMap(ways));
  return old === undefined ? changed : withAllComments(text, changed, startOf(old));
}

/**
 * A text as a YAML value on one line.
 * @param {string} value
 */
export const quoted = (value) => (/^[\p{L}\p{N}](?:[\p{L}\p{N} ./_-]*[\p{L}\p{N}.])?$/u.test(value) ? value : JSON.stringify(value));

/**
 * Adds the key, and those above it, if they are missing.
 * @param {string} text
 * @param {Path} path
 * @param {string} value
 */
export function setText(text, path, value) {
  const lines = value.replace(/\n$/, "").split("\n");
  /** @param {string} indent */
  const block = (indent) => `|${value.endsWith("\n") ? "" : "-"}\n${lines.map((line) => line && `${indent}  ${line}`).join("\n")}`;
  return set(text, path, value, quoted(value), lines.length > 1 && lines.every((line) => line === line.trimEnd()) ? block : undefined);
}

/**
 * An index just past the end of a list adds to it.
 * @param {string} text
 * @param {Path} path
 * @param {string} source A value in YAML, as it could stand in brackets.
 */
export function setSource(text, path, source) {
  const flow = source.trim().replace(/\s*\n\s*/g, " ");
  const values = read(`[${flow}]`);
  return Array.isArray(values) && values.length === 1 ? set(text, path, values[0], flow) : undefined;
}

/**
 * A list or map that it would leave empty goes too, unless that is in a list. A key's comments stay.
 * @param {string} text
 * @param {Path} path
 * @returns {string | undefined}
 */
export function remove(text, path) {
  const [above, key] = [path.slice(0, -1), path[path.length - 1]];
  const parent = nodeAt(text, above);
  if (!isCollection(parent) || !parent.has(key)) return read(text) === undefined ? undefined : text;
  if (parent.items.length === 1 && typeof above[above.length - 1] === "string") return remove(text, above);
  const index = isMap(parent) ? parent.items.findIndex((pair) => isScalar(pair.key) && pair.key.value === key) : Number(key);
  const [before, item, after] = [-1, 0, 1].map((step) => parent.items[index + step]);
  const [start, end] = [startOf(item), endOf(text, item)];
  /** @type {Splice[]} */
  const splices = [];
  if (!parent.flow) splices.push([lineStart(text, isSeq(parent) ? text.lastIndexOf("-", start - 1) : start), lineEnd(text, end) + 1, ""]);
  if (after !== undefined) splices.push([start, startOf(after), ""]);
  if (before !== undefined) splices.push([endOf(text, before), end, ""]);
  splices.push([start, end, parent.flow ? "" : "{}"]);
  const changed = firstThatFits(text, path, (data) => (Array.isArray(data) ? data.splice(index, 1) : delete data[key]), splices);
  return isSeq(parent) ? changed : withAllComments(text, changed, start);
}

/**
 * Swaps an item of a list with the one before it.
 * @param {string} text
 * @param {Path} path
 */
export function moveUp(text, path) {
  const index = Number(path[path.length - 1]);
  const [first, second] = [index - 1, index].map((at) => nodeAt(text, [...path.slice(0, -1), at]));
  const [a, b, c, d] = [startOf(first), endOf(text, first), startOf(second), endOf(text, second)];
  const swapped = (/** @type {number} */ endA, /** @type {number} */ endB) =>
    /** @type {Splice} */ ([a, endB, text.slice(c, endB) + text.slice(endA, c) + text.slice(a, endA)]);
  const splices = [swapped(Math.min(c, lineEnd(text, b)), lineEnd(text, d)), swapped(b, d)];
  return firstThatFits(text, path, (list) => list.splice(index - 1, 2, list[index], list[index - 1]), splices);
}

/** Reads the parts of one text that its data does not show. */
export class Layout {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
    this.document = parse(text);
  }

  /**
   * A value as `setSource` takes it.
   * @param {Path} path
   */
  sourceOf(path) {
    /** @param {unknown} node @returns {string} */
    const write = (node) => {
      if (isPair(node)) return `${write(node.key)}: ${write(node.value)}`;
      if (isSeq(node)) return `[${node.items.map(write).join(", ")}]`;
      if (isMap(node)) return `{${node.items.map(write).join(", ")}}`;
      const source = this.text.slice(startOf(node), endOf(this.text, node));
      return isScalar(node) && source.includes("\n") ? JSON.stringify(node.value) : source;
    };
    return write(this.document.getIn(path, true));
  }

  /**
   * Its first and last line, from 1.
   * @param {Path} path
   */
  linesOf(path) {
    const node = this.document.getIn(path, true);
    return [startOf(node), endOf(this.text, node)].map((at) => this.text.slice(0, at).split("\n").length);
  }
}

/**
 * Cuts a text around a key at its top level, by the lines alone, so that this works on a faulty one too.
 * The middle part is empty, and at the end, if there is no such key.
 * @param {string} text
 * @param {string} key
 * @returns {[string, string, string]}
 */
export function cutAround(text, key) {
  const whole = text === "" || text.endsWith("\n") ? text : `${text}\n`;
  const match = new RegExp(`^${key} *:.*\\n(?:(?:(?:#.*| *)\\n)*(?: +\\S|[-\\]}]).*\\n)*`, "m").exec(whole);
  return match ? [whole.slice(0, match.index), match[0], whole.slice(match.index + match[0].length)] : [whole, "", ""];
}
