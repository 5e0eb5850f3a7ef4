import { addedNames, isSecretInQuery, isSecretName, keptNames, type NameTest } from "./names.ts";
import type { RedactorOptions } from "./options.ts";
import { RouteTable } from "./routes.ts";
import { parseTemplates, type Template } from "./templates.ts";

/** The built-in rules together with an app's own. A name that is both added and kept is masked. */
export interface Rules {
  isSecretField: NameTest;
  isSecretParameter: NameTest;
  isSecretPathParameter: NameTest;
  isAddedField: NameTest;
  isAddedHeader: NameTest;
  isKeptField: NameTest;
  templates: readonly Template[];
  routes: RouteTable;
}

export function compileRules(options: RedactorOptions): Rules {
  const isAddedField = addedNames(options.redactBodyFields);
  const isAddedParameter = addedNames(options.redactQueryParams);
  const isKeptField = keptNames(options.keepFields);
  const isKeptParameter = keptNames(options.keepQueryParams);
  const isSecretField: NameTest = (name) => (isSecretName(name) && !isKeptField(name)) || isAddedField(name);
  const isSecretPathParameter: NameTest = (name) => isSecretField(name) || isAddedParameter(name);
  return {
    isSecretField,
    isSecretParameter: (name) =>
      ((isSecretName(name) || isSecretInQuery(name)) && !isKeptParameter(name)) || isAddedParameter(name),
    isSecretPathParameter,
    isAddedField,
    isAddedHeader: addedNames(options.redactHeaders),
    isKeptField,
    templates: (options.redactPaths ?? []).flatMap(parseTemplates),
    routes: new RouteTable(isSecretPathParameter, isKeptField),
  };
}
