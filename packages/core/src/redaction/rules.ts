import { addedNames, isSecretInQuery, isSecretName, type NameTest } from "./names.ts";
import type { RedactorOptions } from "./options.ts";
import { RouteTable } from "./routes.ts";
import { parseTemplates, type Template } from "./templates.ts";

/** The built-in rules together with an app's own. */
export interface Rules {
  isSecretField: NameTest;
  isSecretParameter: NameTest;
  isAddedField: NameTest;
  isAddedParameter: NameTest;
  isAddedHeader: NameTest;
  templates: readonly Template[];
  routes: RouteTable;
}

export function compileRules(options: RedactorOptions): Rules {
  const isAddedField = addedNames(options.redactBodyFields);
  const isAddedParameter = addedNames(options.redactQueryParams);
  return {
    isSecretField: (name) => isSecretName(name) || isAddedField(name),
    isSecretParameter: (name) => isSecretInQuery(name) || isSecretName(name) || isAddedParameter(name),
    isAddedField,
    isAddedParameter,
    isAddedHeader: addedNames(options.redactHeaders),
    templates: (options.redactPaths ?? []).flatMap(parseTemplates),
    routes: new RouteTable((name) => isSecretName(name) || isAddedField(name) || isAddedParameter(name)),
  };
}
