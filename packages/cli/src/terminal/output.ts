import { escapeText } from "@sealtrail/core/internal";

/** The reader has gone, as `head` does when it has enough. */
export class OutputClosed extends Error {}

/** Resolves once the text is handed on, so a slow reader holds the command back and memory stays flat. */
export function write(text: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error) => {
      if (!error) resolve();
      else reject((error as NodeJS.ErrnoException).code === "EPIPE" ? new OutputClosed() : error);
    });
  });
}

function textOf(lines: readonly string[]): string {
  return lines.map((line) => `${escapeText(line)}\n`).join("");
}

export function print(lines: readonly string[]): Promise<void> {
  return write(textOf(lines));
}

/** One value to a line. */
export function printJson(values: readonly unknown[]): Promise<void> {
  return print(values.map((value) => JSON.stringify(value)));
}

/** For people, on standard error, so that the output stays fit for a pipe. */
export function tell(...lines: string[]): void {
  process.stderr.write(textOf(lines));
}

export function figure(count: number): string {
  // toLocaleString would cost every run the loading of ICU's number data.
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}
