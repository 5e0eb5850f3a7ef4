import { addedNames, isSecretInQuery, isSecretName, type NameTest } from "./names.ts";
import type { RedactorOptions } from "./options.ts";
import { parseTemplate, type Template } from "./templates.ts";

/** The built-in rules together with an app's own. */
export interface Rules {
  isSecretField: NameTest;
  isSecretParameter: NameTest;
  isAddedField: NameTest;
  isAddedParameter: NameTest;
  isAddedHeader: NameTest;
  templates: readonly Template[];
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
    templates: (options.redactPaths ?? []).map(parseTemplate),
  };
}
