// What a SQL statement gives to columns that have a secret's name.
import type { Hint } from "./hints.ts";
import type { NameTest } from "./names.ts";
import { type Span, scan } from "./spans.ts";

export const SQL_HINT: Hint = { words: "VALUES|[Vv]alues" };

const VALUES = /\)\s{0,16}values\s{0,16}(?=\()(?<=\(([^()]{1,2048})\)\s*values\s*)/gi;
/** A literal may be cut short by the end of the text. */
const TOKEN = /'(?:[^'\\]|\\[\s\S]?|'')*'?|"[^"]*"?|[(),]|[^\s(),'"]+/g;
const NEXT_ROW = /\s*,\s*\(/y;
const NO_LITERAL = /^(?:\?|[$:@]\w+(?:::\w+)?|%s|null|default)$/i;
/** The group is the number of `$1`, `:1`, `?1` or `@p1`. Literals are matched so as to be passed over. */
const PLACEHOLDER = /'[^']*'|(?:[$?]|(?<!:):|@p)(\d{1,5})|\?|%s/g;
const COMPARED = /=(?<=([\w$]{1,64})["`\]]?\s{0,8}=)\s{0,8}(?:\w{1,32}\(){0,3}[$?:@%]/g;
const MAX_STATEMENT_LENGTH = 64 * 1024;

/** The expressions that each `INSERT` gives to secret columns. */
function insertedSecrets(sql: string, isSecret: NameTest): Span[] {
  const spans: Span[] = [];
  scan(sql, VALUES, ({ 1: names = "" }, start) => {
    const secrets = names.split(",").map((name) => isSecret(name.trim()));
    if (!secrets.includes(true)) return start;
    let [depth, column] = [0, 0];
    let span: Span | undefined;
    TOKEN.lastIndex = start;
    for (let token = TOKEN.exec(sql); token; token = TOKEN.exec(sql)) {
      const [text] = token;
      if (text === ")" && --depth === 0) {
        NEXT_ROW.lastIndex = TOKEN.lastIndex;
        if (!NEXT_ROW.test(sql)) return TOKEN.lastIndex;
      } else if (text === "(" && depth++ === 0) [column, span] = [0, undefined];
      else if (text === "," && depth <= 1) [column, span] = [column + 1, undefined];
      else if (span) span.end = TOKEN.lastIndex;
      else if (secrets[column]) {
        span = { start: token.index, end: TOKEN.lastIndex };
        spans.push(span);
      }
    }
    return sql.length;
  });
  return spans;
}

export function findInsertedSecrets(text: string, isSecret: NameTest, spans: Span[]): void {
  for (const span of insertedSecrets(text, isSecret))
    if (!NO_LITERAL.test(text.slice(span.start, span.end))) spans.push(span);
}

/** The indices of the bound parameters that go into a secret column, or are compared with one. */
export function secretParameters(statement: string, isSecret: NameTest): Set<number> {
  const sql = statement.slice(0, MAX_STATEMENT_LENGTH);
  const spans = insertedSecrets(sql, isSecret);
  scan(sql, COMPARED, ({ 1: name = "", index }, end) => {
    if (isSecret(name)) spans.push({ start: index, end });
    return end;
  });
  spans.sort((a, b) => b.start - a.start);
  const indices = new Set<number>();
  let count = 0;
  scan(sql, PLACEHOLDER, ({ 0: text, 1: number, index }) => {
    if (text[0] === "'") return undefined;
    while ((spans.at(-1)?.end ?? sql.length) <= index) spans.pop();
    if ((spans.at(-1)?.start ?? sql.length) <= index) indices.add(number ? Number(number) - 1 : count);
    count++;
    return undefined;
  });
  return indices;
}
