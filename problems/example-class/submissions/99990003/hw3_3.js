const [, ...sheet] = require('fs').readFileSync('/dev/stdin', 'utf8').trim().split('\n');
let across = 0;
let down = 0;
for (const row of sheet) across += Number(row);
for (let c = 0; c < sheet[0].length; c++) down += Number(sheet.map((row) => row[c]).join(''));
console.log(Math.max(across, down));
