// Where code is typed: CodeMirror, or else the form's own plain box.

/**
 * @typedef {object} SourceFile
 * @property {string} name
 * @property {string} text
 */

/**
 * @typedef {object} CodeBox
 * @property {(file: SourceFile) => void} open From now on, what is typed goes into this file.
 * @property {(line: number) => void} goTo
 */

/** @type {Record<string, string>} */
const modes = {
  c: "text/x-csrc", h: "text/x-c++src", cpp: "text/x-c++src", cc: "text/x-c++src", hpp: "text/x-c++src", java: "text/x-java",
  kt: "text/x-kotlin", cs: "text/x-csharp", py: "python", js: "javascript", go: "go", rs: "rust", pas: "pascal", sql: "text/x-sqlite",
  yaml: "yaml", yml: "yaml", md: "markdown", xml: "xml",
};

/**
 * @param {HTMLTextAreaElement} area
 * @param {() => void} onChange
 * @returns {CodeBox}
 */
function plainBox(area, onChange) {
  let current = { name: "", text: "" };
  area.addEventListener("input", () => {
    current.text = area.value;
    onChange();
  });
  return {
    open(file) {
      current = file;
      area.value = file.text;
    },
    goTo(line) {
      const lines = area.value.split("\n");
      const start = lines.slice(0, line - 1).reduce((total, one) => total + one.length + 1, 0);
      area.focus();
      area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    },
  };
}

/**
 * @param {CodeMirrorLibrary} library
 * @param {HTMLTextAreaElement} area
 * @param {() => void} onChange
 * @returns {CodeBox}
 */
function codeMirrorBox(library, area, onChange) {
  const editor = library.fromTextArea(area, {
    theme: "judge", lineNumbers: true, matchBrackets: true, autoCloseBrackets: true,
    screenReaderLabel: area.ariaLabel ?? area.labels[0].textContent,
  });
  editor.getScrollerElement().tabIndex = 0; // so that long code can be scrolled without moving the cursor
  let current = { name: "", text: "" };
  /** @type {WeakMap<SourceFile, EditorDocument>} Each file has its own cursor and undo history. */
  const documents = new WeakMap();
  const indenting = {
    Tab: () => {
      const needsTabs = /(^|\/)makefile$/i.test(current.name);
      editor.execCommand(needsTabs ? "insertTab" : editor.somethingSelected() ? "indentMore" : "insertSoftTab");
    },
    "Shift-Tab": "indentLess",
    "Ctrl-/": "toggleComment",
    "Cmd-/": "toggleComment",
  };
  editor.setOption("extraKeys", indenting);
  editor.on("keydown", (_, event) => {
    if (event.key === "Tab" || event.key === "Shift") return;
    editor.setOption("extraKeys", event.key === "Escape" ? { Tab: false, "Shift-Tab": false } : indenting);
  });
  editor.on("changes", () => {
    current.text = editor.getValue();
    onChange();
  });
  document.getElementById("editor-help")?.removeAttribute("hidden");
  return {
    open(file) {
      current = file;
      const known = documents.get(file);
      const own = known?.getValue() === file.text ? known : new library.Doc(file.text);
      documents.set(file, own);
      if (own !== editor.getDoc()) editor.swapDoc(own);
      const mode = modes[file.name.split(".").pop() ?? ""] ?? null;
      editor.setOption("mode", mode);
      editor.setOption("lineWrapping", mode === "markdown");
      editor.setOption("indentUnit", mode === "yaml" ? 2 : 4);
      editor.refresh();
      editor.save();
    },
    goTo(line) {
      editor.focus();
      editor.setSelection({ line: line - 1, ch: 0 }, { line: line - 1 });
      editor.getWrapperElement().scrollIntoView({ block: "nearest" });
    },
  };
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {() => void} onChange
 */
export function codeBox(area, onChange) {
  // A phone's keyboard and selection work better in a plain box.
  const library = matchMedia("(pointer: coarse)").matches ? undefined : window.CodeMirror;
  return library ? codeMirrorBox(library, area, onChange) : plainBox(area, onChange);
}
