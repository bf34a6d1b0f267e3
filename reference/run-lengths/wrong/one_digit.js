// Reads only the first digit of a length.
function encode(text) {
    return text.replace(/(.)\1*/g, (run, letter) => letter + run.length);
}

function decode(text) {
    if (!/^([a-z]\d+)*$/.test(text)) throw new RangeError('a letter has no length');
    return text.replace(/([a-z])(\d)\d*/g, (_, letter, length) => letter.repeat(Number(length)));
}
