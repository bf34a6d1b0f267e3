'use strict';

// A click on a heading sorts the grid by that column.
const grid = /** @type {HTMLTableElement} */ (document.getElementById('grid'));
const collator = new Intl.Collator(undefined, {numeric: true});
for (const heading of grid.rows[0].cells) {
    heading.addEventListener('click', () => {
        const direction = heading.ariaSort === 'ascending' ? -1 : 1;
        for (const other of grid.rows[0].cells) other.ariaSort = null;
        heading.ariaSort = direction > 0 ? 'ascending' : 'descending';
        /** @type {(a: HTMLTableRowElement, b: HTMLTableRowElement) => number} */
        const compare = (rowA, rowB) => {
            const [a, b] = [rowA, rowB].map((row) => row.cells[heading.cellIndex]);
            return 'score' in a.dataset ? Number(a.dataset.score) - Number(b.dataset.score) : collator.compare(a.textContent ?? '', b.textContent ?? '');
        };
        for (const row of [...grid.tBodies[0].rows].sort((a, b) => direction * compare(a, b))) grid.tBodies[0].append(row);
    });
}

// A link to a student opens their work.
const openTarget = () => {
    const target = document.getElementById(location.hash.slice(1));
    if (target instanceof HTMLDetailsElement) target.open = true;
};
addEventListener('hashchange', openTarget);
openTarget();
