import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView, highlightSpecialChars, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--cool)" },
  { tag: tags.string, color: "#e9c77b" },
  { tag: tags.comment, color: "#8593a6", fontStyle: "italic" },
  { tag: [tags.punctuation, tags.meta], color: "var(--muted)" },
  { tag: [tags.labelName, tags.typeName, tags.keyword], color: "#cc79a7" },
]);

const raised = { background: "var(--raised)", border: "1px solid #3a475a", color: "var(--ink)" };

const theme = EditorView.theme(
  {
    "&": { height: "100%", background: "var(--ground)" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { font: "var(--mono)", fontSize: "12px", lineHeight: "1.6" },
    ".cm-gutters": { background: "var(--ground)", color: "#6b7a8f", border: "none" },
    ".cm-activeLine, .cm-activeLineGutter": { background: "#ffffff0a" },
    ".cm-cursor": { borderLeftColor: "var(--ink)" },
    ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground":
      { background: "#26496a" },
    ".cm-selectionMatch": { background: "#8ecdf522" },
    ".cm-chosen": { background: "#56b4e912", boxShadow: "inset 2px 0 #56b4e9" },
    ".cm-tooltip": { ...raised, borderRadius: "5px", maxWidth: "440px" },
    ".cm-tooltip-autocomplete > ul > li[aria-selected]": { background: "#26496a" },
    ".cm-completionDetail": { color: "var(--muted)", fontStyle: "normal" },
    ".cm-description": { padding: "5px 8px", whiteSpace: "pre-wrap" },
    ".cm-foldPlaceholder": { ...raised, padding: "0 5px" },
    ".cm-collapsedLines::before, .cm-collapsedLines::after": { display: "none" },
    ".cm-panels": { background: "var(--panel)" },
    ".cm-textfield": { ...raised, borderRadius: "4px", fontSize: "12px" },
    ".cm-button": { ...raised, borderRadius: "4px", fontSize: "12px", height: "22px" },
  },
  { dark: true },
);

/** What every view of a file has. */
export const look = [
  lineNumbers(),
  highlightSpecialChars(),
  yaml(),
  syntaxHighlighting(colours),
  theme,
];
