import { type Command, InvalidArgumentError } from "commander";

export interface GlobalOptions {
  db?: string;
  schema?: string;
  json?: boolean;
}

/** Ends a command's definition. `run` gets its own options and the global ones, then its arguments. */
export function define<Options extends GlobalOptions>(
  command: Command,
  examples: readonly string[],
  run: (options: Options, ...operands: string[]) => Promise<void>,
): void {
  command
    .addHelpText("after", `\nExamples:\n${examples.map((example) => `  ${example}`).join("\n")}`)
    .action(() => run(command.optsWithGlobals<Options>(), ...command.processedArgs));
}

export function wholeNumber(least: number, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Expected a whole number ${range}.`);
  };
}

export function oneOf<Choice extends string>(choices: readonly Choice[]): (text: string) => Choice {
  return (text) => {
    const choice = choices.find((one) => one === text.toLowerCase());
    if (choice) return choice;
    throw new InvalidArgumentError(`Expected one of ${choices.join(", ")}.`);
  };
}

/** For an option that can be repeated, or hold several values separated by commas. */
export function listOf<Item>(read: (text: string) => Item): (text: string, earlier?: Item[]) => Item[] {
  return (text, earlier = []) => [...earlier, ...text.split(",").map((item) => read(item.trim()))];
}

/** Commander keeps the last of a repeated option, which would quietly answer another question. */
export function once(text: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError("It can be given only once.");
  if (text === "") throw new InvalidArgumentError("It is empty.");
  return text;
}
