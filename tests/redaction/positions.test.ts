// Secrets that only their position names. The cases are model-labelled, and § stands for the secret.
import { redactPayload } from "sealtrail";
import { describe, expect, test } from "vitest";
import { createRedactor, R, redactor, X } from "./fixtures.ts";

const fill = (value, secret) => JSON.parse(JSON.stringify(value).replaceAll("§", secret));
const columns = ["user", "password"];
const row = ["a", "§"];

describe.each(["hunter2", "swordfish", "two words", "123456", X])("the password %j", (secret) => {
  test.each([
    { columns, rows: [row, row, ["b"], ["c", null]] },
    { data: [row], index: [0, 1], columns },
    { Headers: ["User Name", "Pass Word", "E-mail"], anything: [["a", "§", "a@mail.example"]] },
    { fields: [{ name: "user" }, { name: "password_hash", dataTypeID: 25 }], rows: [row] },
    { columns: [{ field: "a" }, { field: "b", title: "API key" }], data: [row] },
    { resultSetMetaData: { rowType: [{ name: "USER" }, { name: "PASSWORD" }] }, data: [row] },
    { results: [{ columns, data: [{ row }, { row }] }] },
    { manifest: { schema: { columns } }, result: { data_array: [row] } },
    [
      ["Email*", "Password*", "Active?", "2027"],
      [...row, true, 2],
    ],
    { keys: columns, values: row },
    {
      columns: ["id", "setting", "old", "new"],
      rows: [
        [1, "smtp_password", "§", "§"],
        [2, "host", "a", "b"],
      ],
    },
    [columns, row, row],
    [["password"], ["§"]],
    { values: [["Accounts"], [], ["id", "password", "email"], [1, "§", "a@mail.example"]] },
    [
      ["key", "value", "note"],
      ["api_key", "§", "x"],
      ["host", "db", "y"],
    ],
    [
      ["user", "a"],
      ["password", "§"],
    ],
    [
      ["password", "§"],
      ["user", "a"],
    ],
    [
      ["grant_type", "password"],
      ["username", "a"],
      ["password", "§"],
    ],
    {
      fields: [
        ["user", "a"],
        ["password", "§"],
      ],
    },
    { headers: ["Host", "a.example", "X-Api-Key", "§"] },
    {
      where: [
        ["user", "=", "a"],
        ["password", "=", "§"],
      ],
    },
    { text: 'INSERT INTO users ("user", "password") VALUES ($1, $2), ($3, $4)', values: [...row, ...row] },
    {
      sql: "update `users` set `note` = '?', `user` = ?, `password` = sha2(?, 256) where id = ?",
      bindings: [...row, 7],
    },
    { query: "SELECT 1 FROM users WHERE password = $2 AND name = $1", params: row },
    { header: "user,password", rows: [row, row] },
    { header: '"user";"password"\r\n', lines: ["a;§", "", "b;§"] },
    { columns: "user\tpassword", data: "a\t§\nb\t§" },
    { columns, rows: ["a,§", "b,§"] },
    { header: "password", rows: ["§", "§"] },
    ["user,password", "a,§", "b,§", ""],
    { lines: ["password", "§", "§"] },
    ["Accounts", "", "user,password", "a,§"],
    { header: "user,password", body: ["a,§", "b,§", "c,§"] },
    "setting,value\nsmtp_password,§\nhost,db",
    '"id","key","old value","new value"\n1,"api_key",§,§',
    { header: "Password, all staff", meta: "token", columns, rows: [row] },
    { csv: ["\ufeffPassword;User", "§;a"] },
    ["setting,value", "smtp_password,§", "host,db"],
    ["| user | password |", "| --- | --- |", "| a | § |"],
    { columns, rows: [{ ...row }, { 1: "§" }] },
    { columns: { ...columns }, rows: { 0: row, 1: { ...row } } },
    [{ ...columns }, { ...row }, { ...row }],
    { 0: columns, 1: row },
    [columns.map((name) => ({ name })), row, row],
    [columns.map((value) => ({ value, bold: true })), row],
    [
      ["password", "user"],
      ["§", "a"],
    ],
    { header: ["password", "user"], rows: [["§", "a"]] },
    [
      ["user", "a", "b"],
      ["password", "§", "§"],
    ],
    [
      ["password", "§", "§"],
      ["user", "a", "b"],
    ],
    [
      ["setting", "staging", "production"],
      ["db_password", "§", "§"],
    ],
    ["mosquitto_pub", "-p", "1883", "-P", "§"],
    ["ssh-keygen", "-t", "ed25519", "-N", "§"],
    ["snmpwalk", "-v3", "-A", "§", "-X", "§", "router"],
    ["openssl", "enc", "-aes-256-cbc", "-k", "§"],
    ["security", "add-generic-password", "-a", "kim", "-w", "§"],
    ["dotnet", "nuget", "push", "a.nupkg", "-k", "§"],
    ["cqlsh", "-p", "§"],
    ["tool", "login", "-p", "§"],
    "password\n§\n§\n",
    '\ufeff"API key"\r\n§',
    ["-p", "§"],
    ["--password", "§"],
    ["deploy", "-u", "a", "-p", "§", "-v"],
    { args: ["login", "--db-pass", "§", "--host", "db"] },
    ["docker", "login", "-u", "a", "-p", "§", "registry.example"],
    ["sshpass", "-p", "§", "ssh", "-p", "2222", "host"],
    ["redis-cli", "-h", "cache", "-a", "§", "ping"],
    ["openssl", "rsa", "-passin", "§"],
    { command: "/usr/bin/ldapsearch", args: ["-x", "-w", "§"] },
    { command: ["mongosh", "-u", "a", "-p", "§"] },
    { command: ["sqlcmd"], args: ["-U", "sa", "-P", "§"] },
    "user,password\na,§\nb,§",
    "\ufeffUser Name;Password;Note\r\na;§;x\r\n\r\nb;§;y\r\n",
    "user,password\ra,§",
    "user,password\na,§\n\napi_key;host\n§;db",
    "Benutzer;Passwort;E-Mail-Adresse des Kunden, privat\na;§;x",
    "id,Password*,active?,amount ($)\n1,§,y,3",
    " user | password\n------+------\n a    | §",
    "password\tuser\n§\ta\n",
    "Imported:\nuser, password\na, §",
    "| user | password |\n| --- | --- |\n| a | § |",
    ["password", "§"],
    ["password", "§", "§"],
    [["api_key", "§", "§"]],
    ["HSET", "u:1", "password", "§"],
    "user,a,b\npassword,§,§",
    '"theme";"dark"\r\n"db_password";§\r\n',
    "| user | a | b |\n| password | § | § |",
    ["schtasks", "/create", "/u", "a", "/P", "§", "/RP", "§"],
    { command: "C:\\Tools\\signtool.exe", args: ["sign", "/f", "a.pfx", "/p", "§", "app.exe"] },
    ["htpasswd", "-bc", ".htpasswd", "a", "§"],
    ["htpasswd", "-nbBC", "10", "a", "§"],
    ["mosquitto_passwd", "-H", "sha512", "-b", "users", "a", "§"],
    ["sudo", "rabbitmqctl", "add_user", "a", "§"],
    { command: "wpa_passphrase", args: ["home", "§"] },
    ["mysqladmin", "-u", "root", "password", "§"],
    ["redis-cli", "AUTH", "§"],
    ["redis-cli", "auth", "a", "§"],
    ["openssl", "passwd", "-6", "-salt", "abc", "§"],
    ["net", "user", "a", "§", "/add"],
    ["net", "use", "Z:", "\\\\files\\share", "§", "/user:a"],
    ["ipmitool", "-p", "623", "-k", "§"],
    ["mosquitto_pub", "--pw", "§"],
    'SCHTASKS /Create /RU a /RP "§" /TN job',
    'xfreerdp /u:a /p:"§" /v:desk',
    'cmdkey /add:files /user:a /pass:"§"',
    "htpasswd -b .htpasswd 'a b' '§'",
    "rabbitmqctl change_password a '§' && echo done",
    "nmcli dev wifi connect home password '§'",
    "redis-cli config set requirepass '§'",
    "mc alias set files http://files.example a '§'",
    'net user a "§" /domain',
    'net use \\\\files\\share /user:a "§"',
    "ConvertTo-SecureString '§' -AsPlainText -Force",
    "echo 'a:§' | sudo chpasswd",
    "echo '§' | docker login -u a --password-stdin",
  ])("in %j", (value) => {
    expect(redactPayload(fill(value, secret))).toEqual(fill(value, R));
    if (typeof value !== "string")
      expect(redactPayload(JSON.stringify(fill(value, secret)))).toBe(JSON.stringify(fill(value, R)));
  });
});

test.each([
  [
    ["mysql", "-uroot", "-pswordfish", "shop"],
    ["mysql", "-uroot", R, "shop"],
  ],
  [["-phunter2"], [R]],
  [
    ["xfreerdp", "/u:a", "/p:swordfish"],
    ["xfreerdp", "/u:a", R],
  ],
  [
    { columns: ["id", "user", "password"], rows: [{ 1: 7, 2: "a", 3: "x" }, [null, 7, "a", "x"]] },
    { columns: ["id", "user", "password"], rows: [{ 1: 7, 2: R, 3: R }, [null, 7, R, R]] },
  ],
  [
    { columns: { 1: "id", 2: "password" }, rows: [{ 1: 7, 2: "x" }, [7, "x"], [8, "y"]] },
    { columns: { 1: "id", 2: "password" }, rows: [{ 1: 7, 2: R }, [7, R], [8, R]] },
  ],
  [
    {
      columns,
      data: [
        ["a", "b"],
        ["hunter2", "letmein1"],
      ],
    },
    { columns, data: [["a", R], R] },
  ],
  [
    [
      ["password", "team"],
      ["hunter2", "a"],
    ],
    [
      ["password", R],
      [R, "a"],
    ],
  ],
  [
    [
      ["password", "hunter2", "swordfish"],
      ["team", "a", "b"],
    ],
    [
      ["password", R, R],
      [R, "a", "b"],
    ],
  ],
  [
    ["tool", "-p", "hunter2"],
    ["tool", "-p", R],
  ],
  [
    ["password", "hunter2", "letmein1"],
    ["password", R, R],
  ],
  [
    {
      columns,
      data: [
        ["a", "b", "c"],
        ["x", "y", "z"],
      ],
    },
    { columns, data: [["a", "b", "c"], R] },
  ],
  [
    { columns, data: [["a"], ["x"]] },
    { columns, data: [["a"], R] },
  ],
  [
    {
      schema: { columns },
      data: {
        values: [
          ["a", "b"],
          ["x", "y"],
        ],
      },
    },
    { schema: { columns }, data: { values: [["a", R], R] } },
  ],
  [
    [
      { name: "user", cells: ["a"] },
      { name: "password", cells: ["x"] },
    ],
    [
      { name: "user", cells: ["a"] },
      { name: "password", cells: R },
    ],
  ],
  [
    { keys: columns, values: ["Doe, Kim", "x"] },
    { keys: columns, values: [`Doe, Kim`, R] },
  ],
  [
    [
      ["password", "token"],
      ["swordfish", "a"],
    ],
    [
      ["password", R],
      [R, R],
    ],
  ],
  [
    [
      ["password", "Madrid"],
      ["user", "a"],
    ],
    [
      ["password", R],
      ["user", "a"],
    ],
  ],
  [
    ["--password", "--x9!"],
    ["--password", R],
  ],
  [
    ["HSET", "u:1", "password", "hunter2"],
    ["HSET", "u:1", "password", R],
  ],
  [
    { schema: { fields: columns.map((name) => ({ name })) }, rows: [{ f: [{ v: "a" }, { v: "b" }] }] },
    { schema: { fields: columns.map((name) => ({ name })) }, rows: [{ f: [{ v: "a" }, R] }] },
  ],
  ['"user","password","note"\n"a,b","x ""y"",\nz",n', `"user","password","note"\n"a,b",${R},n`],
  [
    "insert into users (name, password, n) values ('a,(', 'it''s', 1), ('b', crypt('x', 'y'), 2) returning id",
    `insert into users (name, password, n) values ('a,(', ${R}, 1), ('b', ${R}, 2) returning id`,
  ],
])("the secret in %j", (value, stored) => expect(redactPayload(value)).toEqual(stored));

test.each([
  [{ columns: ["user", "passwordChangedAt"], rows: [["a", "2027-01-01"]] }],
  [{ columns, types: ["text", "text"] }],
  [{ fields: columns, rows: [{ user: "a", tags: ["x", "y"] }, { user: "b" }] }],
  [{ paths: [columns, ["user", "email"]] }],
  [
    {
      scopes: [
        ["secrets", "read"],
        ["issues", "write"],
      ],
    },
  ],
  [{ sql: "SELECT id, password FROM users WHERE id = ?", params: ["u_7"] }],
  [["docker", "run", "-p", "8080:80", "-p", "127.0.0.1:53:53/udp", "app"]],
  [["docker", "login", "--password-stdin", "registry.example"]],
  [["psql", "--no-password", "shop2027"]],
  [["ansible-playbook", "--ask-vault-pass", "site.yml"]],
  [
    [
      ["en", "Password"],
      ["de", "Passwort"],
      ["pt-BR", "Senha"],
    ],
  ],
  [
    [
      ["event", "user", "time"],
      ["password_reset", "a", "noon"],
      ["login", "b", "noon"],
    ],
  ],
  [
    [
      [{ name: "user" }, { name: "password" }],
      [{ name: "city" }, { name: "zip" }],
    ],
  ],
  [["user,email", "a,a@mail.example"]],
  [["Hello, reset your password", "Thanks, Kim"]],
  [{ 0: "a", 1: "b", 404: "c" }],
  ["password\nemail\nname"],
  ["Invalid token\nTry again"],
  ["Password\nChoose one that you use nowhere else."],
  ["gh auth login --with-token github.example"],
  [{ header: "Password export", rows: [["a", "b"]] }],
  [["mkdir", "-p", "build"]],
  [["password", "email", "avatar"]],
  [["name", "password", "avatar"]],
  [{ changed: ["password", "avatar", "theme"] }],
  ["msbuild app.sln /p:Configuration=Release"],
  ["net user a /delete"],
  ["The net user count rose in May"],
  ["htpasswd -c .htpasswd a"],
  ['echo "$TOKEN" | docker login --password-stdin'],
  ["Password, as you know, is required\nThanks"],
  [{ command: "tsc", args: ["-p", "tsconfig.json"] }],
  [["serve", "-p", 3000]],
  [["mysql", "-p", "-h", "db"]],
  ["INSERT INTO users (name, password) VALUES ($1, $2)"],
  ["Hello, reset your password\nThanks, Kim"],
  ["SELECT id,\n  password,\n  name,\n  role\nFROM users"],
  ["SELECT id, password\nFROM users ORDER BY a, b"],
  ["user,email\na,a@mail.example"],
])("nothing in %j", (value) => expect(redactPayload(value)).toEqual(value));

test("rows in a Set", () => {
  expect(redactPayload({ columns, rows: new Set([["a", X]]) })).toEqual({ columns, rows: [["a", R]] });
});

test("a column follows the app's own names", () => {
  const { value } = createRedactor({ redactBodyFields: ["iban"], keepFields: ["token"] });
  expect(
    value([
      ["iban", "token", "n"],
      ["DE89", "ETH", 1],
    ])[1],
  ).toEqual([R, "ETH", 1]);
});

test("a changed cell far below the header of a long text", () => {
  const csv = (last) => `user,password\n${"a,same\n".repeat(40_000)}${last}`;
  const stored = redactor.changes({ file: csv("b,swordfish") }, { file: csv("c,hunter2") });
  expect(stored.after.file).toContain(`c,${R}`);
  expect(JSON.stringify(stored)).not.toMatch(/swordfish|hunter2|same/);
});

test.each([1, 500])("a changed cell among %i rows", (count) => {
  const rows = (last) => [...Array.from({ length: count }, (_, n) => [`u${n}`, "same"]), ["a", last]];
  for (const table of [
    (last) => ({ columns, rows: rows(last) }),
    (last) => [columns, ...rows(last)],
    (last) => [columns, ...rows(last)].map(String),
    (last) => ({ header: "user,password", data: rows(last).join("\n") }),
    (last) => ({ columns, rows: rows(last).map((cells) => ({ ...cells })) }),
  ]) {
    const stored = JSON.stringify(redactor.changes(table("swordfish"), table("hunter2")));
    expect(stored).toContain(R);
    expect(stored).not.toMatch(/swordfish|hunter2|same/);
  }
});

test.each([
  [["deploy", "-p", "swordfish"]],
  [{ columns: ["dept", "password"], data: ["sales ops".split(" "), ["swordfish", "marlin"]] }],
  [{ columns: ["dept", "password"], data: ["sales swordfish".split(" "), ["ops", "marlin"]] }],
  [["password dept".split(" "), ["swordfish", "x"]]],
  [["password swordfish".split(" "), ["theme", "dark"]]],
])("in doubt, a plain word is masked in %j", (value) => {
  expect(JSON.stringify(redactor.changes({}, { value }))).toContain(R);
  expect(JSON.stringify(redactor.changes({}, { value }))).not.toMatch(/swordfish|marlin/);
});
