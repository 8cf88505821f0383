import * as monaco from "monaco-editor/editor";
import { MATLAB_CONFIGURATION, MATLAB_GRAMMAR, MATLAB_KEYWORDS } from "./matlab-grammar";
import { type PrimitiveHelp, primitivesIn } from "./matlab-help";

export const MATLAB = "matlab";

function markdownOf({ forms }: PrimitiveHelp): monaco.IMarkdownString {
  return { value: forms.map(({ call, text }) => `\`${call}\`\n\n${text}`).join("\n\n") };
}

/** Teaches the editor MATLAB. `api` is the text of the kernel's API. */
export function registerMatlab(api: string): void {
  const { languages } = monaco;
  const { Function: FUNCTION, Keyword: KEYWORD, Variable: VARIABLE } = languages.CompletionItemKind;
  const primitives = primitivesIn(api);
  const known = new Set([...MATLAB_KEYWORDS, ...primitives.map(({ name }) => name)]);
  languages.register({ id: MATLAB });
  languages.setLanguageConfiguration(MATLAB, MATLAB_CONFIGURATION);
  languages.setMonarchTokensProvider(MATLAB, MATLAB_GRAMMAR);
  languages.registerHoverProvider(MATLAB, {
    provideHover(model, position) {
      const word = model.getWordAtPosition(position)?.word;
      const primitive = primitives.find(({ name }) => name === word);
      return primitive && { contents: [markdownOf(primitive)] };
    },
  });
  languages.registerCompletionItemProvider(MATLAB, {
    provideCompletionItems(model, position) {
      const { word, startColumn, endColumn } = model.getWordUntilPosition(position);
      const range = new monaco.Range(position.lineNumber, startColumn, position.lineNumber, endColumn);
      const item = (label: string, kind: monaco.languages.CompletionItemKind) => ({
        label,
        insertText: label,
        kind,
        range,
      });
      const own = new Set(
        model
          .getValue()
          .replace(/%.*/g, "")
          .match(/\b[A-Za-z]\w*/g),
      );
      const suggestions = [
        ...primitives.map((found) => ({
          ...item(found.name, FUNCTION),
          documentation: markdownOf(found),
        })),
        ...MATLAB_KEYWORDS.map((keyword) => item(keyword, KEYWORD)),
        ...[...own].filter((name) => name !== word && !known.has(name)).map((name) => item(name, VARIABLE)),
      ];
      return { suggestions };
    },
  });
}
