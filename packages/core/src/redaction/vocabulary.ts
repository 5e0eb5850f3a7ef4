// The words by which a name is judged. Each is the source of a pattern, in lower case and without accents.

const oneOf = (...alternatives: string[]): string => `(?:${alternatives.join("|")})`;

/** "Password", and where it differs "secret" or "verification code", in other languages. */
const TRANSLATED = oneOf(
  "contrasen[ay]|clave(?:de)?(?:acceso|secreta|privada|api)|palavra(?:passe|chave(?:secreta))|motdepasse|passwort",
  "kennwort|geheimnis|wachtwoord|losenord|passord|adgangskode|salasana|jelszo|katasandi|katalaluan|matkhau",
  "lozinka|nenosiri|paroladordine|codigo(?:de)?(?:verificac|seguri|seguran)[a-z]{2,3}",
  "парол[ьяи]|секрет(?!ар)|токен|κωδικοςπροσβασης|סיסמ[הא]|كلمة(?:ال)?(?:مرور|سر)|رمزعبور|گذرواژه|پاسورڈ",
  "密码|密碼|口令|密钥|密鑰|秘钥|私钥|令牌|验证码|驗證碼|パスワード|暗証番号|秘密鍵|トークン|비밀번호|패스워드|인증번호",
  "पासवर्ड|পাসওয়ার্ড|รหัสผ่าน",
);

/** Secret anywhere in a name, once its separators are gone. */
export const STEMS: string = oneOf(
  "passw(?:or)?d(?!less)|pass(?:phrase|code)|secret(?!ar|ion)|token(?!i[sz]|omic)|credential(?!ing)",
  "authori[sz]ation|cookie|connectionstring|rawheaders|mnemonic|(?:seed|recovery|backup)(?:phrase|words)",
  `${oneOf(
    "api|app|application|access|account|auth|client|consumer|(?:en|de)cryption|hmac|licen[cs]e|master|priv|private",
    "service|servicerole|session|shared|signing|ssh|subscription|recovery|reset|activation|verification|confirmation",
    "invit(?:e|ation)|unlock|unseal|login|stream|deploy|admin|write|aes|tls|ssl|wpa|wifi|setup|webhook",
  )}key(?!board|word)`,
  `${oneOf(
    "access|auth|authenticat(?:ion|or)|backup|device|[2m]fa|onetime|pin|recovery|reset|security|twofactor|twostep",
    "verif(?:y|ication)|sms|email|oob|activation|confirm(?:ation)?|invit(?:e|ation)|login|signin|magic|unlock|scratch",
  )}code`,
  "codeverifier|(?:oauth|pkce)verifier|clientassertion|saml(?:response|art|assertion)|securityanswer|wresult",
  "(?:login|service|proxy|auth|reset|sso|cas)ticket|magiclink|(?:totp|otp|mfa)seed|clientkeydata|keymaterial",
  "cardnum|ccnum|creditcard|socialsecurity|sess(?:ion)?id$|^connectsid$",
  "(?:db|store|key|admin|root|user|smtp)pass$|^(?:nt|lm|ntlm)hash|pinblock|^track[12]data|snmpcommunity",
  "dockerconfigjson|^dockercfg|kubeconfig$|(?:captcha|turnstile)response|^[xyz]prv$",
  TRANSLATED,
);

/** Too short to look for inside other words: `pin` is in `shipping`. */
export const WORDS: string = oneOf(
  "pwd?|pswd?|[th]?otp|cv[vc]|ssn|jwt|bearer|[cx]srf|psk",
  "senhas?|mdp|has[lł]o|heslo|[sş]ifre(?:si)?|parola|sandi",
);

/** Secret only at the end of a name: `authProvider` and `passRate` are not. */
export const LAST_WORDS: string = oneOf("pass|pin|pan|auth|creds|sig|signature|clave");

/** A last word that makes a name a fact about a secret: `tokenCount`, `passwordExpiryDays`. */
export const FACT_WORDS: string = oneOf(
  "ids?|arn|count|length|len|size|limit|usage|used|types?|kind|names?|label|title|description|brand|scopes?|status",
  "methods?|polic(?:y|ies)|at|on|date|time|timestamp|ttl|expires(?: in)?|expired|expiry|expiration|exp|lifetime",
  "timeout|duration|age|period|interval|window|ms|secs?|seconds|minutes|hours|days|months?|years?|until|since|by",
  "endpoint|ur[il]|domain|host|path|file|version|strength|score|consent|last(?: four)?|prefix|format|alg|algorithm",
  "amount|currency|price|cost|fee|balance|supply|budget|quota|rate|total|remaining|symbol|ticker|decimals|address",
  "contract|standard|network|chain|pref(?:erence)?s?|settings|options|banner|notice|categor(?:y|ies)|attempts|retries",
  "rules?|requirements?|complexity|enabled|disabled|required|changed|updated|created|revoked|rotated|rotation|sent",
  "verified|valid|provider|issuer|audience|owner|holder|subject|source|reason|result|decision|error|mode|level",
  "roles?|permissions?|scheme|strategy|server|region|channel|question|site|only|index|protected|ref",
);

/** Whole names that hold a secret's word and are no credential. */
export const LOOK_ALIKES: string = oneOf(
  "(?:max|min|num|total|prompt|completion|input|output|cached|reasoning|remaining|used|design) (?:\\w+ ){0,2}tokens",
  "(?:page|pagination|next|continuation|cursor|sync|idempotency|cancellation|design|client request) token",
  "(?:email|mail|function|method|type|time|event) signature|(?:boarding|day|season|guest|first|render) pass",
  "(?:map|gpio) pin|checkout session id|(?:prior|work|pre) authori[sz]ation|secret santa|public (?:\\w+ )?key",
);

/** What an object under a secret's name says about that secret, as in `apiKey: { id, scopes }`. */
export const DESCRIPTIONS: string = oneOf(
  "ids?|arn|name|label|title|description|type|kind|format|scopes?|permissions|roles?|status|version|prefix|last|brand",
  "at|by|date|ttl|expires(?: in)?|expiry|expiration|created|updated|used|days|count|length|limit|amount|currency",
  "symbol|decimals|address|owner|user|username|email|provider|issuer|method|algorithm|alg|region|environment|month|year",
);

/** Whole names that are far more often a column's than a cell's value. */
export const USUAL_COLUMNS: string = oneOf(
  "(?:user|account|customer|client|employee|tenant)?(?:id|name|email)|(?:first|last|full|display|host)name",
  "user|mail|emailaddress|login|account|customer|host|port|url|site|website|role|owner|phone|notes?|comment",
  "description|title|type|status|date|time|(?:created|updated|expires)(?:at)?|service|database|group",
  "sku|product|price|qty|quantity",
);

/** Ordinary in a body, where `state` is part of an address, but credentials in a URL. */
export const QUERY_NAMES: string = oneOf(
  "code|state|key|sid|session|hmac|assertion|ticket|verifier|nonce|usercode|invite|invitation|pgt(?:id|iou)?",
  "(?:login|consent|logout)(?:verifier|challenge)|sessioncode|wpnonce|mkttok|rlkey|resourcekey",
);

/** What stands in the same column as the word "password", in a list of sign-ins or of their steps. */
export const SIGN_IN_METHODS: string = oneOf(
  "sso|saml2?|oauth2?|oidc|openid|ldap|kerberos|basic|social|google|github|gitlab|microsoft|apple|facebook|okta",
  "passkey|webauthn|fido2?|biometric|certificate|(?:public|ssh|api|security)?key|(?:magic)?link|code|push|none",
  "password|token|t?otp|pin|[2m]fa|sms",
  "email|phone|username|captcha|consent|(?:log|sign)(?:in|out|up)|register|reset|verify|done",
);

/** Beside a secret's name, these make it an event. */
export const EVENT_WORDS: string = oneOf(
  "forgot(?:ten)?|lost|reset|changed?|updated?|wrong|bad|invalid|incorrect|expired|missing|weak|refresh|request(?:ed)?|issued",
);
