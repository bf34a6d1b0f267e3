// Runs the code test in ../test, or else the calls on standard input, on a submission. `driver.json`, beside
// this file, names the submission's files. engine/harness/records.hpp has the format of what it sends.
'use strict';

const fs = require('fs');
const path = require('path');
const vm = require('vm');
const {createRequire} = require('module');
const {pathToFileURL} = require('url');

const MAX_DEPTH = 150;
const PROGRAM = path.resolve(__dirname, '..');
const settings = JSON.parse(fs.readFileSync(path.join(__dirname, 'driver.json'), 'utf8'));
const exit = process.exit.bind(process);
const write = process.stdout.write.bind(process.stdout);
const {stringify} = JSON;

function send(record) {
    write(`\x1ejudge:${stringify(record)}\n`);
}

function encode(value, above = []) {
    if (value === null || value === undefined) return null;
    if (typeof value === 'bigint') return {int: String(value)};
    if (typeof value === 'number') return Number.isFinite(value) ? value : {real: String(value)};
    if (typeof value === 'string' || typeof value === 'boolean') return value;
    if (typeof value !== 'object') return {opaque: typeof value};
    if (above.includes(value) || above.length > MAX_DEPTH) return {opaque: '...'};
    const way = [...above, value];
    const inner = (part) => encode(part, way);
    if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value, inner);
    if (value instanceof Set) return {set: Array.from(value, inner)};
    if (value instanceof Map) return {map: Array.from(value, (entry) => entry.map(inner))};
    if (value instanceof Date) return {record: ['Date', value.toJSON()]};
    const fields = {fields: Object.entries(value).map((entry) => entry.map(inner))};
    const kind = Object.getPrototypeOf(value);
    return kind === null || kind === Object.prototype ? fields : {object: [String(kind.constructor.name), fields]};
}

function raised(error) {
    if (!(error instanceof Error)) return {raises: [typeof error], message: String(error), trace: ''};
    const kinds = [];
    for (let kind = Object.getPrototypeOf(error); kind; kind = Object.getPrototypeOf(kind)) kinds.push(kind.constructor.name);
    const isOwn = (line) => /^\s+at /.test(line) && settings.files.some((name) => line.includes(`${PROGRAM}/${name}:`));
    const frames = String(error.stack).split('\n').filter(isOwn).map((line) => `${line.split(`${PROGRAM}/`).join('')}\n`);
    return {raises: [...kinds, String(error.name)], message: String(error.message).slice(0, 4000), trace: frames.join('')};
}

function compiles(source) {
    try {
        return Boolean(new vm.Script(source));
    } catch {
        return false;
    }
}

// A script that does what the module's `import` and `export` would, line for line.
function asScript(text) {
    const imported = /^import\s*(?:([^'";]+?)\s*from\s*)?(['"])(.+?)\2;?/gm;
    const imports = Array.from(text.matchAll(imported), (match) => ({names: match[1] || '', from: match[3]}));
    const blank = (found) => found.replace(/[^\n]/g, '');
    const script = text.replace(imported, blank).replace(/^export\s*\{[^}]*\}(\s*from.*)?;?/gm, blank);
    return {imports, script: script.replace(/^export\s+(default\s+)?/gm, '')};
}

async function bind({names, from}, file) {
    const exported = await import(from.startsWith('.') ? new URL(from, pathToFileURL(file)) : from);
    for (const name of names.replace(/\{[^}]*\}/, '').split(',').map((one) => one.trim()).filter(Boolean)) {
        globalThis[name.split(/\s+/).pop()] = name.startsWith('*') ? exported : exported.default;
    }
    for (const name of (names.match(/\{([^}]*)\}/) || ['', ''])[1].split(',')) {
        const words = name.trim().split(/\s+/);
        if (words[0]) globalThis[words[words.length - 1]] = exported[words[0]];
    }
}

// The top-level statements that start at the margin, each with the number of lines before it.
function statementsOf(script) {
    const statements = [{text: '', line: 0}];
    script.split('\n').forEach((line, index) => {
        const last = statements[statements.length - 1];
        if (/^(?!(else|catch|finally)\b)[\w$]/.test(line) && compiles(last.text)) statements.push({text: '', line: index});
        statements[statements.length - 1].text += `${line}\n`;
    });
    return statements;
}

// Whether it only tries the code out, or reads input. Declarations and assignments are set-up.
function isTrial(text) {
    if (/^(async\s+)?(function|class)\b/.test(text)) return false;
    const calls = [...settings.tested, 'main', 'createInterface', 'process.stdin.on', 'process.exit'];
    const isSetUp = /^(const|let|var)\b|^[\w$.]+\s*=[^=]|\]\s*=[^=]/.test(text);
    return !isSetUp && calls.some((name) => new RegExp(`(?<![\\w$])${name.replace(/[$.]/g, '\\$&')}\\s*\\(`).test(text));
}

// Runs the file statement by statement, in the global scope. One that fails is passed over.
async function load(name) {
    const file = path.join(PROGRAM, name);
    const own = {exports: {}};
    const {imports, script} = asScript(fs.readFileSync(file, 'utf8').replace(/^#!.*/, ''));
    Object.assign(globalThis, {require: createRequire(file), module: own, exports: own.exports, __filename: file, __dirname: path.dirname(file)});
    for (const one of imports) await bind(one, file);
    const strict = /^\s*(['"])use strict\1/m.test(script) ? '"use strict";' : '';
    const isHoisted = ({text}) => /^(async\s+)?function\b/.test(text);
    const statements = statementsOf(script).filter(({text}) => !isTrial(text));
    for (const {text, line} of [...statements.filter(isHoisted), ...statements.filter((one) => !isHoisted(one))]) {
        try {
            vm.runInThisContext(strict + text, {filename: file, lineOffset: line});
        } catch (error) {
            console.error(`${name}, line ${line + 1} was passed over: ${error}`);
        }
    }
    for (const [key, value] of Object.entries(Object(own.exports))) {
        if (!(key in globalThis)) globalThis[key] = value;
    }
}

// In a block, so that its variables leave those of the submission alone.
function compileTest(code) {
    if (compiles(`{${code}\n}`) || !/\bawait\b/.test(code)) return new vm.Script(`{${code}\n}`, {filename: 'test'});
    const valued = `(async () => {${code.trimEnd().replace(/([^\n;]*);?$/, 'return ($1\n)')}})()`;
    return new vm.Script(compiles(valued) ? valued : `(async () => {${code}\n})()`, {filename: 'test'});
}

// A 64-bit argument is a BigInt only where a Number would not be exact.
function parseCall(line) {
    const marked = line.replace(/"(?:\\.|[^"\\])*"|-?[\d.]+(?:e[-+]?\d+)?/gi, (token) => (/^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `{"long":"${token}"}` : token));
    return JSON.parse(marked, (_, value) => (value && value.long ? BigInt(value.long) : value));
}

function makeCalls(calls) {
    let target;
    for (const [name, ...values] of calls) {
        try {
            if (target === undefined) {
                target = new (vm.runInThisContext(name))(...values);
                send({});
            } else {
                if (typeof target[name] !== 'function') throw new TypeError(`${calls[0][0]}.${name} is not a function`);
                send({value: encode(target[name](...values))});
            }
        } catch (error) {
            send(raised(error));
            if (target === undefined) return;
        }
    }
}

async function main() {
    const isCodeTest = fs.existsSync('../test/code');
    const calls = isCodeTest ? [] : fs.readFileSync(0, 'utf8').split('\n').filter(Boolean).map(parseCall);
    let test;
    try {
        test = isCodeTest && compileTest(fs.readFileSync('../test/code', 'utf8'));
        globalThis.require = createRequire(path.join(PROGRAM, 'test.js'));
        globalThis.assert = require('assert');
        if (settings.prelude) vm.runInThisContext(fs.readFileSync(path.join(PROGRAM, settings.prelude), 'utf8'), {filename: settings.prelude});
    } catch (error) {
        return send({invalid: String(error)});
    }
    send({ready: true});
    // The test's input is kept back until the submission has been loaded.
    const {readFileSync} = fs;
    fs.readFileSync = (file, ...rest) => readFileSync(file === 0 || file === '/dev/stdin' ? '/dev/null' : file, ...rest);
    process.exit = () => {
        throw new Error('process.exit() is ignored at the top level');
    };
    for (const entry of settings.entries) await load(entry);
    process.exit = exit;
    fs.readFileSync = readFileSync;
    send({loaded: true});
    if (!isCodeTest) return makeCalls(calls);
    const value = await test.runInThisContext({displayErrors: false});
    return send(value === undefined ? {} : {value: encode(value)});
}

main().catch((error) => send(raised(error))).then(() => exit(0));
