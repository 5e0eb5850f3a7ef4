// Where well-known programs take a password.

const WORD = `(?:"[^"]{0,256}"|'[^']{0,256}'|\\S{1,256})`;
/** Of htpasswd and mosquitto_passwd, where three take a value. */
const OPTION = "-(?:\\w{0,8}(?:C|r) \\d{1,9}|H [\\w-]{1,32}|\\w{1,8})";

function withWords(pattern: string): RegExp {
  return new RegExp(
    pattern.replaceAll("WORD", () => WORD),
    "gi",
  );
}

/** Programs, and what comes before a password in their arguments. Where a user comes first, the groups are its quote and its name. */
export const PASSWORD_PLACES: readonly [program: RegExp, before: RegExp][] = [
  [/\b(?:mysql\w{0,8}|mariadb|7z[az]?|(?:un)?rar)\b/g, / -h?p(?=\S)/g],
  [
    /\b(?:mongo\w{0,8}|(?:docker|podman|nerdctl|buildah|skopeo|oras|az|oc|cf|registry) login|cqlsh|cypher-shell|beeline|couchbase-cli|rabbitmqadmin|twine|user(?:add|mod)|racadm|rdesktop|[Pp]s[Ee]xec(?:64)?)\b/g,
    / -p +/g,
  ],
  [/\b(?:redis|valkey|keydb)-cli\b/g, / -a +/g],
  [/\bcurl\b/g, / -b +(?=\S{1,128}=)/g],
  [/\bldap[a-z]{3,6}\b/g, / -w +/g],
  [/\bldappasswd\b/g, / -[as] +/g],
  [/\bsecurity (?:add|unlock|create|import|set)\b/g, / -[wpPk] +(?!\S*\.keychain)/g],
  [/\bssh-keygen\b/g, / -[NP] +/g],
  [/\bsnmp[a-z]{3,8}\b/g, / -[cAX] +/g],
  [/\b(?:openssl (?:enc|aes|des)|nuget push)\b/g, / -[kK] +/g],
  [/\bipmitool\b/g, / -[ky] +/g],
  [/\b(?:plink|pscp|psftp|putty)\b/g, / -pw +/g],
  [/\b(?:sqlcmd|[iot]sql|mssql-cli|(?:free)?bcp|zip|unzip|ipmitool|mosquitto_(?:[ps]ub|rr))\b/g, / -P +/g],
  [
    /\b(?:curl|https?(?= )|xh|smbclient)\b/g,
    / (?:-[a-zA-Z]{0,4}[uU]|-a|--auth|--(?:proxy-)?user)[ =]?(["']?)([^\s:%"']{0,128})[:%](?!\/\/)/g,
  ],
  [/\b(?:schtasks|signtool|[xw]freerdp\d?)\b/gi, / \/(?:[rg]?p|pth)[: ] *(?!\/)/gi],
  [
    /\b(?:htpasswd|mosquitto_passwd)\b(?=.{0,32} -\w*b)(?!.{0,32} -\w*n)/g,
    withWords(`^(?: ${OPTION}){1,8} WORD WORD `),
  ],
  [/\bhtpasswd\b(?=.{0,32} -\w*b)(?=.{0,32} -\w*n)/g, withWords(`^(?: ${OPTION}){1,8} WORD `)],
  [/\bopenssl passwd\b/g, /^(?: -salt \S+| -\w+){0,8} (?!-)/g],
  [/\brabbitmqctl\b/g, withWords(" (?:add_user|authenticate_user|change_password) WORD ")],
  [/\bwpa_passphrase\b/g, withWords("^ WORD ")],
  [/\b(?:mysqladmin|mariadb-admin|nmcli)\b/g, / password +/g],
  [/\b(?:redis|valkey|keydb)-cli\b/g, withWords(" (?:auth(?: WORD(?= \\S))?|requirepass|masterauth) ")],
  [/\bmc alias set\b/g, withWords("^ WORD WORD WORD ")],
  [/\bnet(?:\.exe)? user\b/gi, withWords("^ WORD (?![/*])(?=WORD(?: /|\\s*$))")],
  [/\bnet(?:\.exe)? use\b/gi, withWords(" (?:\\\\\\\\|/u(?:ser)?:)WORD (?![/*])")],
  [/\bConvertTo-SecureString\b/gi, /^(?: -(?:String|AsPlainText|Force))* (?![-$])/gi],
  [/\becho\b(?=[^|\n]{1,256}\| *(?:sudo +)?chpasswd)/g, /^ (["']?)([^\s:]{1,128}):/g],
  [
    /\becho\b(?=[^|\n]{1,256}\|[^|\n]{0,128}(?:sudo -S|passwd --stdin|--password-stdin))/g,
    /^(?: -n)? (?!"?\$)/g,
  ],
];

/** Parts of those commands that may have no `-` flag and no word such as "password". */
export const PROGRAM_WORDS: string =
  "chtask|chTask|CHTASK|igntool|ignTool|reerdp|tmqctl|s-cli|y-cli|b-cli|alias set|et use|ET USE|et Use|exe use|SecureS";

/** Whether a list that starts with this word may be one of those commands. */
export const FLAGLESS_PROGRAM: RegExp =
  /(?:^|[/\\])(?:schtasks|signtool|[xw]freerdp\d?|\w*passwd|openssl|rabbitmqctl|wpa_passphrase|mysqladmin|mariadb-admin|nmcli|\w+-cli|mc|net|sudo|cmd|docker|kubectl)(?:\.exe)?$/i;
