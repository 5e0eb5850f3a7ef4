import { BoundedCache, detach, isVocabulary } from "../base/cache.ts";
import { addedNames, isSecretInQuery, isSecretName, keptNames, type NameTest } from "./names.ts";
import type { RedactorOptions } from "./options.ts";
import { RouteTable } from "./routes.ts";
import { parseTemplates, type Template } from "./templates.ts";

/** The built-in rules together with an app's own. A name that is both added and kept is masked. */
export interface Rules {
  isSecretField: NameTest;
  isSecretParameter: NameTest;
  isSecretPathParameter: NameTest;
  /** Whether a value is the name of a secret, and so labels another value. */
  namesSecret: (value: unknown) => boolean;
  isAddedField: NameTest;
  isAddedHeader: NameTest;
  isKeptField: NameTest;
  templates: readonly Template[];
  routes: RouteTable;
}

const LABEL_TEXT = /^[\p{L}\p{M}\d_ .:/[\]-]{1,128}$/u;
const CACHED_NAMES = 2048;

/** For the names in texts and labels. Many are data, and in the cache of keys they would push the keys out. */
function cached(test: NameTest): NameTest {
  const cache = new BoundedCache<string, boolean>(CACHED_NAMES);
  return (name) => {
    let result = cache.get(name);
    if (result === undefined) {
      result = test(name);
      if (isVocabulary(name)) cache.set(detach(name), result);
    }
    return result;
  };
}

export function compileRules(options: RedactorOptions): Rules {
  const isAddedField = addedNames(options.redactBodyFields);
  const isAddedParameter = addedNames(options.redactQueryParams);
  const isKeptField = keptNames(options.keepFields);
  const isKeptParameter = keptNames(options.keepQueryParams);
  const isSecretField = cached((name) => (isSecretName(name) && !isKeptField(name)) || isAddedField(name));
  const isSecretPathParameter: NameTest = (name) => isSecretField(name) || isAddedParameter(name);
  return {
    isSecretField,
    isSecretParameter: cached(
      (name) =>
        ((isSecretName(name) || isSecretInQuery(name)) && !isKeptParameter(name)) || isAddedParameter(name),
    ),
    isSecretPathParameter,
    namesSecret: (value) => typeof value === "string" && LABEL_TEXT.test(value) && isSecretField(value),
    isAddedField,
    isAddedHeader: addedNames(options.redactHeaders),
    isKeptField,
    templates: (options.redactPaths ?? []).flatMap(parseTemplates),
    routes: new RouteTable(isSecretPathParameter, isKeptField),
  };
}
