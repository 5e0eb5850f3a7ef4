// Whether a value is secret by its place: its name, the names beside it, and the name above it.
import { programIn, secretArguments, startsCommand } from "./arguments.ts";
import { looksLikePassword } from "./commands.ts";
import { ANY_MARK } from "./delimited.ts";
import type { Key, KeyReader } from "./keys.ts";
import { isOpaque } from "./links.ts";
import { isCredential, isDescription, isSecretInHeader, isSwitch, isUsualColumn } from "./names.ts";
import { type Fields, isObject, toPlain } from "./plain.ts";
import type { Rules } from "./rules.ts";
import type { Span } from "./spans.ts";
import { type Columns, OPERATOR, Tables } from "./tables.ts";

/** `describe` is for an object under a secret's name: what describes the secret stays, and the rest is masked. */
export type Treatment = "keep" | "mask" | "describe";

/** Where an object or a list stands. */
export interface Place {
  /** The name of the nearest field above it. */
  name: string | undefined;
  inSecret: boolean;
  inList: boolean;
  /** Of the table whose row or rows it is. */
  columns: Columns | undefined;
  /** Of which it is the arguments. */
  program: string | undefined;
}

/** What the other fields of an object say of its lists. */
type Beside = Pick<Place, "columns" | "program">;

type ListKind = "command" | "secretRow" | "other";

function placeUnder(name: string | undefined, inSecret: boolean): Place {
  return { name, inSecret, inList: false, columns: undefined, program: undefined };
}

export const TOP: Place = placeUnder(undefined, false);

/** Whether `ofField` keeps every field here whose key is ordinary. */
export function isOrdinaryPlace({ name, inSecret }: Place): boolean {
  return !inSecret && name !== "query" && name !== "headers" && name !== "session";
}

const isFlag = (item: unknown): boolean => typeof item === "string" && item[0] === "-";

const SECRET_KIND = /^(?:SecureString|secret_text|encrypted|sensitive)$/;
const ONE_TIME_CODE = /^\d{6,8}$/;
const CODE_PARENT = /mfa|2fa|two_?factor|verif|challenge|recovery|reset/i;
const CODE_SIBLING = /^(?:e?mail|phone|mobile|username|to$|factor|challenge|verif|trust_?device)/i;
/** A code that comes with a password is the one that lets it be set. */
const NEW_PASSWORD = /^(?:new_?)?password$/i;
const ACCESS_LEVEL = /^(?:read|write|admin|none)$/;
const LIST_OF_NAMES =
  /(?:scope|permission|field|column|key|name|attribute|prop|propertie|tag|role|path|method|factor|grant|type|categorie|feature|resource)s$|^(?:scope|path|loc|changed|changes|modified|updated|dirty|required|select|include|exclude|omit|amr)$/i;
/** Lists whose inner lists are names too. */
const LIST_OF_PATHS = /(?:scope|permission|path|role|grant)s?$|^(?:loc|changed|modified|updated|dirty)$/i;
const ARGUMENTS = /^arg(?:s|v|uments)$/i;
const NEXT_FLAG = /^--[a-z][a-z-]*(?:=|$)/;
const PAIR_NAME = /pair|entry|header|arg|param|tuple|setting|env/i;
const IDENTIFIER = /^(?:\*|[A-Za-z][a-z]*(?:[A-Z][a-z]+)*(?:[ _.:/-][A-Za-z*][a-z]*)*|[A-Z]+(?:_[A-Z]+)*)$/;
const MAX_INSPECTED = 64;
const MAX_SEARCHED_AGAIN = 16;

export class Context {
  readonly #rules: Rules;
  readonly #readKey: KeyReader;
  readonly #tables: Tables;
  /** What the labels of each object said, so that a wide one is searched once. */
  #labels: WeakMap<Fields, Key["role"]> | undefined;
  #besides: WeakMap<Fields, Beside> | undefined;
  #indexed: WeakMap<readonly unknown[], Place> | undefined;
  #last: { items: readonly unknown[]; place: Place; kind: ListKind } | undefined;
  #arguments: WeakMap<readonly unknown[], Set<number>> | undefined;

  constructor(rules: Rules, readKey: KeyReader) {
    this.#rules = rules;
    this.#readKey = readKey;
    this.#tables = new Tables(readKey, rules.namesSecret);
  }

  ofField(holder: Fields, name: string, key: Key, value: unknown, place: Place): Treatment {
    if (key.secret) {
      if (this.#rules.isAddedField(name)) return "mask";
      const isGrant = place.name === "permissions" && typeof value === "string" && ACCESS_LEVEL.test(value);
      return isGrant ? "keep" : this.#ofSecret(name, value);
    }
    if (place.name === "query" && this.#rules.isSecretParameter(name) && !key.kept) return "mask";
    if (
      place.name === "headers" &&
      (this.#rules.isAddedHeader(name) || (isSecretInHeader(name) && !key.kept))
    )
      return "mask";
    if (key.kept) return "keep";
    if (name === "id" && place.name === "session") return "mask";
    if (key.role !== undefined && this.#isSecretBeside(holder, key, value, place)) return "mask";
    if (!place.inSecret) return "keep";
    // An API key is often sent as the user of Basic authentication.
    const isKey = /^user(?:name)?$/i.test(name) && typeof value === "string" && isOpaque(value);
    return isDescription(name) && !isKey ? "keep" : this.#ofSecret(name, value);
  }

  /** Where the value of a field stands. */
  placeOfField(holder: Fields, name: string, value: unknown, treatment: Treatment, place: Place): Place {
    const inner = placeUnder(name, treatment === "describe");
    const { part, role } = this.#readKey(name);
    const siblings = role === "index" ? this.#tables.cellsOf(holder) : [];
    if (siblings.length > 0) return { ...this.#placeOfIndexed(siblings, place), inSecret: inner.inSecret };
    const isRows = part === "rows";
    if (!isObject(value) && !(isRows && typeof value === "string" && ANY_MARK.test(value))) return inner;
    if (isRows && place.inList && place.columns) {
      // A row may be an object around its cells, as in `{ row: [...] }`.
      return { ...inner, inList: true, columns: place.columns };
    }
    const items = this.#tables.cellsOf(value);
    const [first] = items;
    if (
      isRows ||
      (typeof first === "string" ? ANY_MARK.test(first) : this.#tables.cellsOf(first).length > 0)
    ) {
      const columns = this.#besideLists(holder).columns ?? (place.inList ? undefined : place.columns);
      inner.columns = columns && this.#tables.arrange(columns, value, `${place.name}.${name}`);
    }
    if (ARGUMENTS.test(name) || items.slice(0, MAX_INSPECTED).some(isFlag))
      inner.program = this.#besideLists(holder).program;
    return inner;
  }

  /** Where the items of a list stand. */
  placeOfItems(items: readonly unknown[], place: Place): Place {
    const { name, inSecret, inList, columns } = place;
    // Columns that are no longer than the header could also be rows, and are masked as both.
    const areNoRows = columns?.item === "column" && this.#tables.cellsOf(items[0]).length > columns.width;
    const given = inList || areNoRows ? undefined : columns;
    const mayHaveHeader = !areNoRows && !given?.secrets.size && !LIST_OF_PATHS.test(name ?? "");
    const own = mayHaveHeader ? this.#tables.columnsAtTop(items, name ?? "") : undefined;
    return { name, inSecret, inList: true, columns: own ?? given, program: undefined };
  }

  /** The secret cells of a text that stands where a table's lines do. */
  secretCells(text: string, place: Place): Span[] {
    return this.#tables.secretsInLines(text, place.columns);
  }

  /** Whether an item is made secret by its column, by the flag before it or by the name before it. */
  isSecretItem(items: readonly unknown[], index: number, place: Place): boolean {
    const item = items[index];
    const { columns } = place;
    const label = index > 0 ? items[index - 1] : undefined;
    if (typeof item === "boolean") return false;
    if (columns && item !== null) {
      if (columns.header === items && isUsualColumn(item)) return false;
      const isCell = place.inList || (isObject(item) ? columns.item === "column" : columns.item !== "line");
      if (isCell && this.#tables.isSecretCell(columns, items, index)) return true;
    }
    if (this.#last?.items !== items || this.#last.place !== place)
      this.#last = { items, place, kind: this.#kindOf(items, place) };
    const { kind } = this.#last;
    if (kind === "secretRow" && index > 0 && item !== null) return true;
    const mayBeArgument = kind === "command" || isFlag(label) || isFlag(item);
    if (mayBeArgument && this.#secretArguments(items, place).has(index)) return true;
    if (typeof label !== "string") return false;
    const text = typeof item === "string" ? item : undefined;
    if (label === "-u" || label === "--user") return /^\D[^:]*:./.test(text ?? "");
    if (isFlag(label))
      return this.#rules.namesSecret(label) && !isSwitch(label) && !NEXT_FLAG.test(text ?? "");
    // As in the filter `["password", "=", value]`.
    if (index === 2 && items.length === 3 && OPERATOR.test(label)) return this.#rules.namesSecret(items[0]);
    if (items.length !== 2 && (text === undefined || !IDENTIFIER.test(label))) return false;
    return this.#rules.namesSecret(label) && this.#isValueOfName(items, index, place);
  }

  /** Whether what follows a secret's name in a list is its value, and not another name. */
  #isValueOfName(items: readonly unknown[], index: number, place: Place): boolean {
    const { name = "", inList } = place;
    const item = items[index];
    const isPair = items.length === 2;
    const isListOfNames = (inList ? LIST_OF_PATHS : LIST_OF_NAMES).test(name);
    if (typeof item !== "string") return inList || !isListOfNames;
    if (isOpaque(item)) return true;
    if (!inList && isUsualColumn(item)) return false;
    if (isListOfNames) return isPair && inList && !IDENTIFIER.test(item);
    // `["password", "email"]` is two names, unless it stands where pairs do.
    const standsAsPair = (isPair && inList) || (PAIR_NAME.test(name) && index % 2 === 1);
    if (standsAsPair) return true;
    if (isPair ? !IDENTIFIER.test(item) : looksLikePassword(item)) return true;
    // In doubt it is a value, as in `["HSET", "u:1", "password", "word"]`.
    const isSyntax = isFlag(item) || OPERATOR.test(item);
    return isCredential(items[index - 1]) && !isSyntax && ![items[index - 2], item].some(this.#tables.isName);
  }

  /** What the start of a list says of all its items. */
  #kindOf(items: readonly unknown[], { name = "", inList, columns, program }: Place): ListKind {
    if (program || startsCommand(items)) return "command";
    // As in `["password", "one", "two"]`, where nothing says that the list is a header or holds names.
    const isSecretRow =
      this.#tables.isSecretRow(items) &&
      !columns?.values.size &&
      !(inList ? LIST_OF_PATHS : LIST_OF_NAMES).test(name);
    return isSecretRow ? "secretRow" : "other";
  }

  #besideLists(holder: Fields): Beside {
    this.#besides ??= new WeakMap();
    const beside = this.#besides.get(holder) ?? {
      columns: this.#tables.columnsIn(holder),
      program: programIn(holder, this.#readKey),
    };
    this.#besides.set(holder, beside);
    return beside;
  }

  #placeOfIndexed(items: readonly unknown[], place: Place): Place {
    this.#indexed ??= new WeakMap();
    const inner = this.#indexed.get(items) ?? this.placeOfItems(items, place);
    this.#indexed.set(items, inner);
    return inner;
  }

  #secretArguments(items: readonly unknown[], place: Place): Set<number> {
    this.#arguments ??= new WeakMap();
    const secrets = this.#arguments.get(items) ?? secretArguments(items, place.program);
    this.#arguments.set(items, secrets);
    return secrets;
  }

  #ofSecret(name: string, value: unknown): Treatment {
    // `hasPassword: true`, `resetToken: null` and `tokens: 1200` are no credentials.
    if (typeof value === "boolean" || value === null || typeof value === "function") return "keep";
    if (typeof value === "number" && /tokens$/i.test(name)) return "keep";
    // The names of cookies and headers are the app's own, and say nothing of their values.
    if (typeof value !== "object" || /cookie|headers/i.test(name)) return "mask";
    const plain = toPlain(value);
    const [first] = Array.isArray(plain) ? plain : [plain];
    const fields = typeof first === "object" && first !== null ? toPlain(first) : undefined;
    if (typeof fields !== "object" || fields === null) return "mask";
    // In OpenStack's `token: { id }` the id is the token.
    const describes = (field: string): boolean =>
      isDescription(field) && !(field === "id" && /token$/i.test(name));
    return Object.keys(fields).slice(0, MAX_INSPECTED).some(describes) ? "describe" : "mask";
  }

  #isSecretBeside(holder: Fields, key: Key, value: unknown, place: Place): boolean {
    switch (key.role) {
      case "jwkMember":
        return "kty" in holder;
      case "index":
        return this.isSecretItem(this.#tables.cellsOf(holder), Number(key.name), place);
      case "secretId":
        return "role_id" in holder || "roleId" in holder;
      case "code": {
        if ("grant_type" in holder || "redirect_uri" in holder || "redirectUri" in holder) return true;
        const isOneTime = /^(?:string|number)$/.test(typeof value) && ONE_TIME_CODE.test(String(value));
        if (!isOneTime && !(typeof value === "string" && isOpaque(value))) return false;
        const names = Object.keys(holder);
        if (CODE_PARENT.test(place.name ?? "") || names.some((name) => NEW_PASSWORD.test(name))) return true;
        return isOneTime && (names.length === 1 || names.some((name) => CODE_SIBLING.test(name)));
      }
      case "value":
        return this.#secretLabelOf(holder) !== undefined && typeof value !== "boolean";
      case "side":
        return this.#secretLabelOf(holder) === "label" && typeof value !== "boolean";
      default:
        return false;
    }
  }

  /** The role of the field, if any, that says that the object's value is a secret. */
  #secretLabelOf(holder: Fields): Key["role"] {
    if (this.#labels?.has(holder)) return this.#labels.get(holder);
    const names = Object.keys(holder);
    let found: Key["role"];
    for (const name of names) {
      const { role } = this.#readKey(name);
      if (role === "label" || role === "kind") {
        const label = holder[name];
        const parts = Array.isArray(label) ? label.slice(0, MAX_INSPECTED) : [label];
        if (
          parts.some(
            (part) => this.#rules.namesSecret(part) || (typeof part === "string" && SECRET_KIND.test(part)),
          )
        )
          found = found === "label" ? found : role;
      } else if (role === "flag" && holder[name] === true) found ??= "kind";
    }
    if (names.length > MAX_SEARCHED_AGAIN) this.#labels = (this.#labels ?? new WeakMap()).set(holder, found);
    return found;
  }
}
