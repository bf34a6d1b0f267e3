// Node.js queues what a full pipe does not take, and process.exit() then drops it. This makes each write wait.
'use strict';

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
