// Runs before the program, on Node.js 12 and later.
'use strict';

// Node.js queues what a full pipe does not take, and process.exit() then drops it. This makes each write wait.
for (const name of ['stdout', 'stderr']) {
    const {get} = Object.getOwnPropertyDescriptor(process, name);
    Object.defineProperty(process, name, {
        configurable: true,
        get() {
            const value = get.call(process);
            if (value._handle && value._handle.setBlocking) value._handle.setBlocking(true);
            Object.defineProperty(process, name, {value, configurable: true, enumerable: true});
            return value;
        },
    });
}

// What later versions do by themselves: fail on a rejected promise, and know `node:fs` for `fs`.
if (parseInt(process.versions.node, 10) < 16) {
    process.on('unhandledRejection', (error) => {
        if (process.listenerCount('unhandledRejection') === 1) throw error;
    });
    const Module = require('module');
    const load = Module._load;
    Module._load = (request, ...rest) => load.call(Module, request.replace(/^node:/, ''), ...rest);
}
