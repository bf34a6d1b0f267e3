// Calls a submission's function: driver.js FILE FUNCTION SIGNATURE.
// The arguments come on standard input, one JSON value a line. The result goes to descriptor 3.
'use strict';

const fs = require('fs');
const path = require('path');
const vm = require('vm');
const {createRequire} = require('module');
const {pathToFileURL} = require('url');

const RESULT_DESCRIPTOR = 3;
const [file, name, signature] = process.argv.slice(2);
const [parameters, resultKind] = signature.split(':');

// A 64-bit argument is a BigInt only where a Number would not be exact.
function parse(line, kind) {
    const numbers = kind.startsWith('long') ? line.match(/\d{16,}/g) || [] : [];
    if (numbers.every((digits) => Number.isSafeInteger(Number(digits)))) return JSON.parse(line);
    return JSON.parse(line.replace(/-?\d+/g, '"$&"'), (_, value) => (typeof value === 'string' ? BigInt(value) : value));
}

function format(value) {
    if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[${Array.from(value, format).join(',')}]`;
    if (resultKind.startsWith('bool') && (value === 0 || value === 1)) return String(value === 1);
    if (Number.isInteger(value) && Math.abs(value) < 1e21) return BigInt(value).toString();
    return typeof value === 'string' ? JSON.stringify(value) : String(value);
}

function compiles(source) {
    try {
        return Boolean(new vm.Script(source));
    } catch {
        return false;
    }
}

// Prints an error with only the submission's frames.
function show(error) {
    const isOurs = (line) => /^\s+at /.test(line) && (!line.includes('/program/'));
    const hasStack = error instanceof Error && typeof error.stack === 'string';
    console.error(hasStack ? error.stack.split('\n').filter((line) => !isOurs(line)).join('\n') : error);
}

function fail(error) {
    show(error);
    process.exit(1);
}

// A module's text is loaded from a data URL, from which a relative import would lead nowhere.
async function loadModule(text) {
    const url = pathToFileURL(file);
    const absolute = text.replace(/(\b(?:from|import)\s*\(?\s*)(['"])(\.\.?\/[^'"\n]*)\2/g, (_, start, quote, target) => `${start}"${new URL(target, url)}"`);
    const exported = `${absolute}\nexport {${name} as judgeEntry};\n//# sourceURL=${encodeURI(file)}`;
    return (await import(`data:text/javascript,${encodeURIComponent(exported)}`)).judgeEntry;
}

// The file runs as a script where it can, so that its top-level `const` can be reached afterwards. Its own test
// code is left out where that is a line of its own, and may exit or fail for want of input.
async function load() {
    const text = fs.readFileSync(file, 'utf8');
    if (!compiles(text)) return loadModule(text);
    const testLine = new RegExp(`^(console\\.\\w+\\(.*\\b${name}\\(.*\\)|${name}\\(.*\\));?[ \\t]*(//.*)?$`, 'gm');
    const source = text.replace(testLine, (line, ...rest) => (compiles(line) && compiles(text.slice(0, rest[2])) ? ';' : line));
    const exit = process.exit;
    const own = {exports: {}};
    const [__filename, __dirname] = [path.resolve(file), path.resolve(file, '..')];
    Object.assign(globalThis, {require: createRequire(__filename), module: own, exports: own.exports, __filename, __dirname});
    process.exit = () => {
        throw new Error('process.exit() outside the function is ignored');
    };
    try {
        vm.runInThisContext(source, {filename: file});
    } catch (error) {
        show(error);
    }
    process.exit = exit;
    const declared = vm.runInThisContext(`typeof ${name} === 'function' ? ${name} : undefined`);
    return declared || own.exports[name] || own.exports;
}

const input = Buffer.alloc(fs.fstatSync(0).size);
fs.readSync(0, input, 0, input.length, 0);
const lines = input.toString('utf8').split('\n');
const values = parameters.split(',').map((kind, index) => parse(lines[index], kind));
process.on('uncaughtException', fail);
load().then(async (solution) => {
    if (typeof solution !== 'function') throw new Error(`the source does not define a function named '${name}'`);
    fs.writeFileSync(RESULT_DESCRIPTOR, `${format(await solution(...values))}\n`);
    process.exit(0);
}).catch(fail);
