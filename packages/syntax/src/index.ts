export { alignLines } from "./align.js";
export { addedSyntaxErrors } from "./errors/added.js";
export { type SyntaxOptions, syntaxErrors } from "./errors/errors.js";
export { interruptible, pacer } from "./interrupt.js";
export { type Language, languageOf } from "./language.js";
export { importsOf, multilineStringsOf, namesOf, optionalSemicolonsOf, statementsOf, symbolsOf } from "./outline.js";
export { isReadByRename, planRename, type RenamePlan, type RenameRequest } from "./rename/rename.js";
export { type LinkedLine, LiveOutline, type PlacedSymbol } from "./sections/live-outline.js";
export type {
  NameBinding,
  NameUse,
  SourceImport,
  SourceNames,
  SourceSymbol,
  Span,
  SymbolKind,
  SyntaxProblem,
  SyntaxReport,
} from "./source.js";
export { exportedTargets, mappedTargets } from "./subpaths.js";
export { type DecodedText, decodeText, type Encoding, encodeText } from "./text.js";
export { type Lexer, lexerFor, type Token } from "./tokens.js";
