export { alignLines } from "./align.js";
export { addedSyntaxErrors } from "./errors/added.js";
export { syntaxErrors } from "./errors/errors.js";
export { type Language, languageOf } from "./language.js";
export { importsOf, multilineStringsOf, symbolsOf } from "./outline.js";
export { isReadByRename, planRename, type RenamePlan, type RenameRequest } from "./rename/rename.js";
export type { SourceImport, SourceSymbol, Span, SymbolKind, SyntaxProblem, SyntaxReport } from "./source.js";
export { type DecodedText, decodeText, type Encoding, encodeText } from "./text.js";
export { type Lexer, lexerFor, type Token } from "./tokens.js";
