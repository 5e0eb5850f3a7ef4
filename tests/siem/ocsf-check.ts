const PRIMITIVES = {
  string_t: (value) => typeof value === "string",
  integer_t: (value) => Number.isInteger(value) && Math.abs(value) < 2 ** 31,
  long_t: Number.isSafeInteger,
  float_t: Number.isFinite,
  boolean_t: (value) => typeof value === "boolean",
  json_t: () => true,
};

/** Lists where an event departs from its class in a compiled OCSF schema. */
export function ocsfFaults(schema, event) {
  const faults = [];
  const profiles = event.metadata?.profiles ?? [];
  const isActive = (attribute) =>
    !attribute.profiles || attribute.profiles.some((name) => profiles.includes(name));

  function checkObject(definition, object, path) {
    for (const [name, attribute] of Object.entries(definition.attributes)) {
      if (attribute.requirement === "required" && isActive(attribute) && object[name] === undefined)
        faults.push(`${path}${name} is required`);
    }
    const { at_least_one: some, just_one: one } = definition.constraints ?? {};
    const count = (names) => names.filter((name) => object[name] !== undefined).length;
    if (some && count(some) === 0) faults.push(`${path} needs one of ${some}`);
    if (one && count(one) !== 1) faults.push(`${path} needs just one of ${one}`);

    for (const [name, value] of Object.entries(object)) {
      const attribute = definition.attributes[name];
      if (!attribute || !isActive(attribute) || attribute["@deprecated"])
        faults.push(`${path}${name} is unknown`);
      else if (Array.isArray(value) !== Boolean(attribute.is_array))
        faults.push(`${path}${name} has the wrong shape`);
      else for (const item of [value].flat()) checkValue(attribute, item, path + name);
      const sibling = attribute?.enum && value !== 99 ? object[attribute.sibling] : undefined;
      if (sibling !== undefined && sibling !== attribute.enum[value]?.caption)
        faults.push(`${path}${attribute.sibling} is not the caption of ${name}`);
    }
  }

  function checkValue(attribute, value, path) {
    if (attribute.object_type) {
      if (typeof value !== "object" || value === null) faults.push(`${path} is no object`);
      else if (attribute.object_type !== "object")
        checkObject(schema.objects[attribute.object_type], value, `${path}.`);
      return;
    }
    const {
      type = attribute.type,
      regex,
      max_len,
      range,
    } = schema.dictionary.types.attributes[attribute.type];
    const fits =
      PRIMITIVES[type](value) &&
      (!regex || new RegExp(regex).test(value)) &&
      (!max_len || value.length <= max_len) &&
      (!range || (value >= range[0] && value <= range[1])) &&
      (!attribute.enum || value in attribute.enum);
    if (!fits) faults.push(`${path} is no valid ${attribute.type}`);
  }

  const definition = Object.values(schema.classes).find(({ uid }) => uid === event.class_uid);
  checkObject(definition, event, "");
  if (event.type_uid !== event.class_uid * 100 + event.activity_id) faults.push("type_uid does not add up");
  if (event.metadata?.version !== schema.version) faults.push("metadata.version is another");
  return faults;
}
