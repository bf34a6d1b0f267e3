// What the pages' scripts use of KaTeX and CodeMirror. A page may have neither.

interface Editor {
  execCommand(name: string): void;
  somethingSelected(): boolean;
  setOption(name: string, value: unknown): void;
  on(name: "keydown", listener: (editor: Editor, event: KeyboardEvent) => void): void;
}

interface Window {
  katex?: { render(source: string, target: Element, options: object): void };
  CodeMirror?: { fromTextArea(box: HTMLTextAreaElement, options: object): Editor };
}
