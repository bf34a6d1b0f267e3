// What the pages' scripts use of KaTeX and CodeMirror. A page may have neither.

// The server puts node-yaml's modules there.
declare module "*/yaml/index.js" {
  export * from "yaml";
}

interface EditorDocument {
  getValue(): string;
}

interface Editor extends EditorDocument {
  execCommand(name: string): void;
  focus(): void;
  getDoc(): EditorDocument;
  getScrollerElement(): HTMLElement;
  getWrapperElement(): HTMLElement;
  on(name: "keydown", listener: (editor: Editor, event: KeyboardEvent) => void): void;
  on(name: "changes", listener: () => void): void;
  refresh(): void;
  save(): void;
  setOption(name: string, value: unknown): void;
  setSelection(from: { line: number; ch?: number }, to: { line: number; ch?: number }): void;
  somethingSelected(): boolean;
  swapDoc(document: EditorDocument): void;
}

interface CodeMirrorLibrary {
  Doc: new (text: string) => EditorDocument;
  fromTextArea(box: HTMLTextAreaElement, options: object): Editor;
}

interface Window {
  katex?: { render(source: string, target: Element, options: object): void };
  CodeMirror?: CodeMirrorLibrary;
}
