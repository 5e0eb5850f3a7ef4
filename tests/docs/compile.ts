import { join } from "node:path";
import ts from "typescript";
import { root } from "./pages.ts";

const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile);
const options = {
  ...ts.parseJsonConfigFileContent(config, ts.sys, root).options,
  moduleDetection: ts.ModuleDetectionKind.Force,
};

/** Each as a file in this folder, from where the frameworks and their plugins resolve. */
export function typeScriptIn(page, { blocks }) {
  return blocks
    .filter(({ language }) => language === "ts" || language === "typescript")
    .map((block) => ({
      ...block,
      page,
      path: join(import.meta.dirname, `${page.replace(/\W/g, "-")}-${block.firstLine}.ts`),
    }));
}

const parsed = new Map();

function compile(blocks) {
  const host = ts.createCompilerHost(options);
  const { getSourceFile, readFile } = host;
  host.readFile = (path) => blocks.find((block) => block.path === path)?.code ?? readFile(path);
  host.getSourceFile = (path, ...rest) => {
    if (!parsed.has(path)) parsed.set(path, getSourceFile(path, ...rest));
    return parsed.get(path);
  };
  const paths = blocks.map(({ path }) => path);
  return ts.createProgram(paths, options, host);
}

/** What such a block declares would reach every other block in its program. */
const standsAlone = ({ code }) => /declare (module|global)/.test(code);

/** Gives a function that lists the type errors in one of these blocks. */
export function typeChecker(blocks) {
  const shared = compile(blocks.filter((block) => !standsAlone(block)));
  return (block) => {
    const program = standsAlone(block) ? compile([block]) : shared;
    const file = program.getSourceFile(block.path);
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
      ({ start, messageText }) => {
        const line = block.firstLine + file.getLineAndCharacterOfPosition(start).line;
        return `line ${line}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`;
      },
    );
  };
}
