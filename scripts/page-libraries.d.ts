// What the pages' scripts use of KaTeX and CodeMirror. A page may have neither.

interface EditorDocument {
  getValue(): string;
}

interface Editor extends EditorDocument {
  execCommand(name: string): void;
  focus(): void;
  getDoc(): EditorDocument;
  getWrapperElement(): HTMLElement;
  on(name: "keydown", listener: (editor: Editor, event: KeyboardEvent) => void): void;
  on(name: "changes", listener: () => void): void;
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
