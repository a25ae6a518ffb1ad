/**
 * A bundler puts all that is used of a module into one file. The query makes a second module of the
 * same code, so that closing brackets does not bring completion into the first load.
 */
declare module "@codemirror/autocomplete?brackets" {
  export { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
}
