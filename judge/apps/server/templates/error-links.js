// Makes each place that a compiler, a traceback or a check names into a link to that line.

/** As in `a.c:3`, `(Main.java:3)`, `main.cs(3,1)` and `File "a.py", line 3`. */
const place = /([^\s"'():]+\.\w{1,4})(?::|\(|", line )(\d+)/g;

/**
 * The index of the student's file that a path means, or -1. The judge may rename a lone file, as Java needs.
 * @param {string} path
 * @param {string[]} names
 * @param {string} before What stands before it on its line.
 */
function fileAt(path, names, before) {
  const own = path.replace(/^.*\/(?:program|source)\//, "");
  if (/^(?:\/|\.)/.test(own) || /\bat (?:java|jdk|sun|judge|org\.junit)\./.test(before)) return -1;
  const index = names.findIndex((name) => name === own || name.endsWith("/" + own));
  const extension = own.slice(own.lastIndexOf("."));
  return index < 0 && names.length === 1 && names[0].endsWith(extension) && !own.startsWith("Judge") ? 0 : index;
}

/**
 * @param {Text} node
 * @param {string[]} names
 * @param {(file: number, line: number, names: string[]) => void} show
 */
function linkPlacesIn(node, names, show) {
  const text = node.data;
  for (const match of [...text.matchAll(place)].reverse()) {
    const start = match.index ?? 0;
    const file = fileAt(match[1], names, text.slice(text.lastIndexOf("\n", start) + 1, start));
    if (file < 0) continue;
    const words = node.splitText(start);
    words.splitText(match[0].length);
    const link = Object.assign(document.createElement("a"), { href: "#", className: "place" });
    link.addEventListener("click", (event) => {
      event.preventDefault();
      show(file, Number(match[2]), names);
    });
    words.replaceWith(link);
    link.append(words);
  }
}

/**
 * Does it now, and whenever the result changes.
 * @param {() => string[]} names
 * @param {(file: number, line: number, names: string[]) => void} show
 */
export function linkErrors(names, show) {
  const link = () => {
    for (const box of document.querySelectorAll("#result .messages, #result .finding")) {
      for (const node of [...box.childNodes]) if (node instanceof Text) linkPlacesIn(node, names(), show);
    }
  };
  document.addEventListener("updated", link);
  link();
}

/**
 * @param {number} file
 * @param {number} line
 */
export function showLineInListing(file, line) {
  const target = document.querySelectorAll("#files pre")[file]?.querySelector(`[data-line="${line}"]`);
  if (!(target instanceof HTMLElement)) return;
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "center" });
}
