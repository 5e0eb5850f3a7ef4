// Whether a value is secret by its place: its name, the names beside it, and the name above it.
import { programIn } from "./arguments.ts";
import { type Columns, columnsOf, holdsSecrets, isSecretKey, isText, withOuterSecrets } from "./columns.ts";
import { ANY_MARK, markIn } from "./delimited.ts";
import { indexOfKey, type Key, type KeyReader } from "./keys.ts";
import { isOpaque } from "./links.ts";
import { isFlag, Lists } from "./lists.ts";
import { isDescription, isSecretInHeader } from "./names.ts";
import { type Place, placeUnder } from "./place.ts";
import { type Fields, isObject, toPlain } from "./plain.ts";
import type { RowPlaces } from "./row-places.ts";
import type { Rules } from "./rules.ts";
import type { Span } from "./spans.ts";
import { Tables } from "./tables.ts";
import { parsedNamesIn } from "./wrapped-rows.ts";

/** `describe` is for an object under a secret's name: what describes the secret stays, and the rest is masked. */
export type Treatment = "keep" | "mask" | "describe";

/** What the other fields of an object say of its lists. */
type Beside = Pick<Place, "columns" | "program">;

const SECRET_KIND = /^(?:SecureString|secret_text|encrypted|sensitive)$/;
const ONE_TIME_CODE = /^\d{6,8}$/;
const CODE_PARENT = /mfa|2fa|two_?factor|verif|challenge|recovery|reset/i;
const CODE_SIBLING = /^(?:e?mail|phone|mobile|username|to$|factor|challenge|verif|trust_?device)/i;
/** A code that comes with a password is the one that lets it be set. */
const NEW_PASSWORD = /^(?:new_?)?password$/i;
const ACCESS_LEVEL = /^(?:read|write|admin|none)$/;
const ARGUMENTS = /^arg(?:s|v|uments)$/i;
const NAMES_ROW = /(?:rows?|records?|lines?|cells|^raw)$/i;
const MAX_INSPECTED = 64;
const MAX_SEARCHED_AGAIN = 16;

/** .NET writes its members with capitals. */
const isJwk = (holder: Fields): boolean => "kty" in holder || "Kty" in holder;

export class Context {
  readonly lists: Lists;
  readonly #rules: Rules;
  readonly #readKey: KeyReader;
  readonly #tables: Tables;
  /** What the labels of each object said, so that a wide one is searched once. */
  #labels: WeakMap<Fields, Key["role"]> | undefined;
  #besides: WeakMap<Fields, Beside> | undefined;
  #indexed: WeakMap<readonly unknown[], RowPlaces> | undefined;

  constructor(rules: Rules, readKey: KeyReader) {
    this.#rules = rules;
    this.#readKey = readKey;
    this.#tables = new Tables(readKey, rules.namesSecret);
    this.lists = new Lists(rules, this.#tables);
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
    if (place.inList && isSecretKey(place.columns, name)) return "mask";
    if (name === "id" && place.name === "session") return "mask";
    if (key.role !== undefined && this.#isSecretBeside(holder, key, value, place)) return "mask";
    if (!place.inSecret) return "keep";
    // An API key is often sent as the user of Basic authentication.
    const isKey = /^user(?:name)?$/i.test(name) && typeof value === "string" && isOpaque(value);
    return isDescription(name) && !isKey ? "keep" : this.#ofSecret(name, value);
  }

  /** Where the value of a field stands. */
  placeOfField(holder: Fields, name: string, value: unknown, treatment: Treatment, place: Place): Place {
    const inner = placeUnder(name, treatment === "describe", holder);
    const { part, role } = this.#readKey(name);
    const siblings = role === "index" ? this.#tables.cellsOf(holder) : [];
    if (siblings.length > 0)
      return {
        ...this.#placesOfIndexed(siblings, place).at(indexOfKey(name)),
        inSecret: inner.inSecret,
      };
    const isRows = part === "rows";
    if (!isObject(value) && !(isRows && typeof value === "string" && ANY_MARK.test(value))) return inner;
    if (isRows && place.inList && place.columns && !holdsSecrets(this.#besideLists(holder).columns)) {
      // A row may be an object around its cells or its line, as in `{ row: [...] }`.
      const mark = place.columns.mark ?? (isText(value) ? markIn(value) : undefined);
      return { ...inner, inList: true, columns: { ...place.columns, mark } };
    }
    const items = this.#tables.cellsOf(value);
    const [first] = items;
    if (
      isRows ||
      (typeof first === "string" ? ANY_MARK.test(first) : this.#tables.cellsOf(first).length > 0)
    ) {
      const own = this.#besideLists(holder).columns;
      const above = place.inList ? undefined : place.columns;
      const columns = isRows
        ? withOuterSecrets(
            own ?? above,
            (place.inList && place.columns) || this.#columnsOfLoneRow(holder, name, value, place),
          )
        : (own ?? above);
      inner.columns = columns && this.#tables.arrange(columns, value, `${place.name}.${name}`);
    }
    if (ARGUMENTS.test(name) || items.slice(0, MAX_INSPECTED).some(isFlag))
      inner.program = this.#besideLists(holder).program;
    return inner;
  }

  /** The secret cells of a text that stands where a table's lines do. */
  secretCells(text: string, place: Place): Span[] {
    return this.#tables.secretsInLines(text, place.columns);
  }

  /** For a row that is quoted apart from its table, as in `{ headers, errors: [{ row: [...] }] }`. */
  #columnsOfLoneRow(holder: Fields, name: string, value: unknown, place: Place): Columns | undefined {
    const parsed = isText(value) ? columnsOf(this.#readKey, parsedNamesIn(holder)) : undefined;
    if (holdsSecrets(parsed)) return parsed;
    if (!place.holder || this.#readKey(place.name ?? "").part === "header") return undefined;
    const { columns } = this.#besideLists(place.holder);
    if (!columns?.width) return undefined;
    return NAMES_ROW.test(name) || this.#tables.cellsOf(value).length === columns.width ? columns : undefined;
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

  #placesOfIndexed(items: readonly unknown[], place: Place): RowPlaces {
    this.#indexed ??= new WeakMap();
    const inner = this.#indexed.get(items) ?? this.lists.placesOfItems(items, place);
    this.#indexed.set(items, inner);
    return inner;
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
        return isJwk(holder);
      case "index":
        if (/^[DPQK]$/.test(key.name) && isJwk(holder)) return true;
        return this.lists.isSecretItem(this.#tables.cellsOf(holder), indexOfKey(key.name), place);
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
