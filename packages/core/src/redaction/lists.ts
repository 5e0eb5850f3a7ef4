// Whether an item of a list is secret by its column, by the flag before it or by the name before it.
import { secretArguments, startsCommand } from "./arguments.ts";
import { holdsSecrets } from "./columns.ts";
import { looksLikePassword } from "./commands.ts";
import { isOpaque } from "./links.ts";
import { areAlike, isCredential, isSwitch, isUsualColumn } from "./names.ts";
import type { Place } from "./place.ts";
import { isObject } from "./plain.ts";
import { RowPlaces } from "./row-places.ts";
import type { Rules } from "./rules.ts";
import { firstCellOf, MAX_INSPECTED_ROWS, OPERATOR, type Tables } from "./tables.ts";
import { unwrapperOf } from "./wrapped-rows.ts";

type ListKind = "command" | "secretRow" | "other";

export const isFlag = (item: unknown): boolean => typeof item === "string" && item[0] === "-";

const LIST_OF_NAMES =
  /(?:scope|permission|field|column|key|name|attribute|prop|propertie|tag|role|path|method|factor|grant|type|categorie|feature|resource|label)s$|^(?:scope|path|loc|changed|changes|modified|updated|dirty|required|select|include|exclude|omit|amr)$/i;
/** Lists whose inner lists are names too. */
const LIST_OF_PATHS = /(?:scope|permission|path|role|grant)s?$|^(?:loc|changed|modified|updated|dirty)$/i;
const NEXT_FLAG = /^--[a-z][a-z-]*(?:=|$)/;
const WINDOWS_SWITCH = /^\/(?:pass(?:word)?|pwd|token|secret|api-?key):?$/i;
const NEXT_SWITCH = /^\/[a-z]+(?::|$)/i;
const MAX_LABEL_LENGTH = 128;
/** As in `kubectl get secret db`, where a secret's name follows. */
const MANAGES_SECRETS = /^(?:kubectl|oc|gh|docker|podman|gcloud|wrangler)$/;
const PAIR_NAME = /pair|entry|header|arg|param|tuple|setting|env/i;
const IDENTIFIER = /^(?:\*|[A-Za-z][a-z]*(?:[A-Z][a-z]+)*(?:[ _.:/-][A-Za-z*][a-z]*)*|[A-Z]+(?:_[A-Z]+)*)$/;

/** Reads the lists of one value. */
export class Lists {
  readonly #rules: Rules;
  readonly #tables: Tables;
  #last: { items: readonly unknown[]; place: Place; kind: ListKind } | undefined;
  #arguments: WeakMap<readonly unknown[], Set<number>> | undefined;

  constructor(rules: Rules, tables: Tables) {
    this.#rules = rules;
    this.#tables = tables;
  }

  /** Where the items of a list stand. */
  placesOfItems(items: readonly unknown[], place: Place): RowPlaces {
    const unwrap = unwrapperOf(items);
    const rows = unwrap ? items.slice(0, MAX_INSPECTED_ROWS).map((_, index) => unwrap(index)) : items;
    return new RowPlaces(
      items,
      unwrap,
      this.#placeAtTop(rows, place),
      this.#tables,
      this.#rules.isSecretField,
    );
  }

  #placeAtTop(items: readonly unknown[], place: Place): Place {
    const { name, holder, inSecret, inList, columns } = place;
    // Columns that are no longer than the header could also be rows, and are masked as both.
    const areNoRows = columns?.item === "column" && this.#tables.cellsOf(items[0]).length > columns.width;
    const given = inList || areNoRows ? undefined : columns;
    const mayHaveHeader = !areNoRows && !given?.secrets.size && !LIST_OF_PATHS.test(name ?? "");
    const own = mayHaveHeader ? this.#tables.columnsAtTop(items, name ?? "") : undefined;
    // Under `method`, the word "password" in the first row is no heading.
    const isHeader =
      own &&
      holdsSecrets(own) &&
      (own.values.size > 0 || [...own.secrets].some((at) => !given?.choices.has(at)));
    return {
      name,
      holder,
      inSecret,
      inList: true,
      columns: isHeader ? own : (given ?? own),
      program: undefined,
    };
  }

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
    if (kind === "secretRow" && index > firstCellOf(items) && item !== null) return true;
    const mayBeArgument = kind === "command" || isFlag(label) || isFlag(item);
    if (mayBeArgument && this.#secretArguments(items, place).has(index)) return true;
    if (typeof label !== "string") return false;
    const text = typeof item === "string" ? item : undefined;
    if (label === "-u" || label === "--user") return /^\D[^:]*:./.test(text ?? "");
    if (WINDOWS_SWITCH.test(label) && !NEXT_SWITCH.test(text ?? "")) return this.#rules.namesSecret(label);
    if (label.length <= MAX_LABEL_LENGTH && label.endsWith("="))
      return this.#rules.namesSecret(label.slice(0, -1));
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
    const label = items[index - 1] as string;
    if (!(isPair && inList) && areAlike(label, item)) return false;
    if (isOpaque(item)) return true;
    if (!inList && isUsualColumn(item)) return false;
    if (/^secrets?$/.test(label) && typeof items[0] === "string" && MANAGES_SECRETS.test(items[0]))
      return false;
    if (isListOfNames) return isPair && inList && !IDENTIFIER.test(item);
    // `["password", "email"]` is two names, unless it stands where pairs do.
    const standsAsPair = (isPair && inList) || (PAIR_NAME.test(name) && index % 2 === 1);
    if (standsAsPair) return true;
    if (isPair ? !IDENTIFIER.test(item) : looksLikePassword(item)) return true;
    if (inList && place.columns?.choices.has(index - 1)) return false;
    // In doubt it is a value, as in `["HSET", "u:1", "password", "word"]`.
    const isSyntax = isFlag(item) || OPERATOR.test(item);
    return isCredential(label) && !isSyntax && ![items[index - 2], item].some(this.#tables.isName);
  }

  /** What the start of a list says of all its items. */
  #kindOf(items: readonly unknown[], { name = "", inList, columns, program }: Place): ListKind {
    if (program || startsCommand(items)) return "command";
    // As in `["password", "one", "two"]`, where nothing says that the list is a header or holds names.
    const isSecretRow =
      this.#tables.isSecretRow(items) &&
      !columns?.values.size &&
      !areAlike(items[0], items[1]) &&
      !(inList ? LIST_OF_PATHS : LIST_OF_NAMES).test(name);
    return isSecretRow ? "secretRow" : "other";
  }

  #secretArguments(items: readonly unknown[], place: Place): Set<number> {
    this.#arguments ??= new WeakMap();
    const secrets = this.#arguments.get(items) ?? secretArguments(items, place.program);
    this.#arguments.set(items, secrets);
    return secrets;
  }
}
