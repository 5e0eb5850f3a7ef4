// Run as a child process, whose time and heap the test caps.
import assert from "node:assert";
import fc from "fast-check";
import { bytesOf, createRedactor, nest } from "./fixtures.ts";

const redactor = createRedactor({
  recordHeaders: "all",
  redactPaths: ["/a/:b/c"],
  redactBodyFields: ["iban"],
});
redactor.learnRoute("/t/:id/t/:token");
const PIECES = [
  ...[
    "eyJ",
    "eyJaaaaaaaa.",
    "Bearer ",
    "basic ",
    "sk_live_",
    "sk-",
    "-----BEGIN ",
    "PRIVATE KEY",
    "-----END ",
  ],
  ...[
    "4242",
    "4242 ",
    "://",
    "a://a:",
    "@",
    "#",
    "?",
    "&",
    "=",
    ":",
    ";",
    "/",
    "/a",
    "%",
    "%25",
    "%2F",
    "%E0",
  ],
  ...[
    "token",
    "token=",
    "token:a",
    "pin",
    "--a ",
    '"',
    '\\"',
    "\\",
    "[",
    '{"a":',
    "<",
    ">",
    " ",
    "\n",
    "a",
    "A",
  ],
  ...["a,pin\n", "a,value\n", ",", "|", "a b ", "(pin) values (", "(", "),("],
  ...["\0", "\ud83d", "é", "__proto__"],
  ...["/reset", "/t/", " -p", "curl -u ", "a:b@", "password ", "password: ", "$a:", "'", "{", "<a name='"],
];

function exercise(text) {
  const { path, query, headers, value, body, changes } = redactor;
  assert(Buffer.byteLength(redactor.text(text)) <= 2048);
  assert(Buffer.byteLength(path(text, { token: text.slice(0, 9) })) <= 2048);
  headers(["referer", text, text.slice(0, 300), text]);
  const bounded = [
    query(text),
    value({ [text]: text, list: [text, text] }),
    value({ header: "a,pin", data: text, rows: [text, { 0: text, 1: text }] }),
    value({ header: text, errors: [{ line: text }, { raw: text, record: { pin: 1 } }] }),
    body("application/json", text),
    body("application/x-www-form-urlencoded", text),
    changes({ text }, { text: `${text}!` }),
  ];
  for (const stored of bounded) assert(bytesOf(stored) <= 32 * 1024);
}

for (const piece of PIECES) {
  exercise(piece.repeat(100_000 / piece.length));
  // With no cut to hide behind, a quadratic search would take minutes.
  redactor.text(piece.repeat(200_000 / piece.length), 200_000);
}

const COMMANDS = [
  "htpasswd -b",
  "openssl passwd",
  "net user",
  "net use",
  "echo",
  "redis-cli",
  "rabbitmqctl",
  "schtasks",
];
for (const command of COMMANDS)
  for (const word of [` ${command}`, " -salt", " -H", ' "', " auth", " \\\\", " /p", "\npassword,"])
    redactor.text(command + word.repeat(50_000 / word.length), 50_000);

const pieces = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 12 });
const texts = fc.tuple(pieces, pieces, fc.constantFrom(1, 1, 1, 200), pieces);
for (const [head, middle, times, tail] of fc.sample(texts, { seed: 20270101, numRuns: 1500 })) {
  exercise(head + middle.repeat(times) + tail);
}

// Caches must hold neither every name nor the large texts that names were sliced from.
for (let round = 0; round < 600; round++) {
  const name = `a-long-enough-name-${round}`;
  const slice = `${name}${" ".repeat(300_000)}`.slice(0, name.length);
  redactor.headers([slice, "1", "accept", slice]);
  redactor.query(slice);
}

// Each list would search the whole object for its header and its program.
// This and the next are functions, so that their inputs do not count against the later cases.
function exerciseLists() {
  const lists = Array.from({ length: 50_000 }, (_, index) => [`k${index}`, index % 2 ? ["-a"] : [[1]]]);
  redactor.value(Object.fromEntries(lists));
}
exerciseLists();

// Each cell would read its whole row, and each row its whole table.
function exerciseIndexed() {
  const indexed = { ...Array.from({ length: 50_000 }, () => ({ 0: "-a", 999999: 1 })) };
  redactor.changes({}, indexed);
  redactor.value(indexed);
}
exerciseIndexed();

const endless = () =>
  new Proxy({ a: 1, b: 1, c: 1 }, { get: (_, key) => (key.length === 1 ? endless() : undefined) });
const shared = () => nest(60, 1, (inner) => [inner, inner]);
for (const make of [endless, shared, () => new Array(2 ** 31)]) {
  assert(bytesOf(redactor.changes(make(), make())) <= 32 * 1024);
}
console.log("done");
