// Calls a submission's function: driver.js FILE FUNCTION SIGNATURE.
// The arguments come on standard input, one JSON value a line. The result goes to descriptor 3.
'use strict';

const fs = require('fs');
const path = require('path');
const vm = require('vm');
const {createRequire} = require('module');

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

// The file runs as a script, not a module, so that its top-level `const` can be reached afterwards.
// Its own test code may exit, or fail on input that is not meant for it.
function load() {
    const exit = process.exit;
    const exited = Symbol('exited');
    const own = {exports: {}};
    Object.assign(globalThis, {require: createRequire(path.resolve(file)), module: own, exports: own.exports});
    const source = fs.readFileSync(file, 'utf8').replace(/^export\s+(default\s+)?(?=function|const|let|var|async)/gm, '');
    process.exit = () => {
        throw exited;
    };
    try {
        vm.runInThisContext(source, {filename: file});
    } catch (error) {
        if (error !== exited && !/\/dev\/stdin|readFileSync\(0/.test(source)) throw error;
    }
    process.exit = exit;
    const declared = vm.runInThisContext(`typeof ${name} === 'function' ? ${name} : undefined`);
    return declared || own.exports[name] || own.exports;
}

const input = Buffer.alloc(fs.fstatSync(0).size);
fs.readSync(0, input, 0, input.length, 0);
const lines = input.toString('utf8').split('\n');
const values = parameters.split(',').map((kind, index) => parse(lines[index], kind));
const solution = load();
if (typeof solution !== 'function') throw new Error(`the source does not define a function named '${name}'`);
Promise.resolve(solution(...values)).then((result) => {
    fs.writeFileSync(RESULT_DESCRIPTOR, `${format(result)}\n`);
    process.exit(0);
});
