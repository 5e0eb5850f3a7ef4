// The cases are model-labelled. In each, § stands for a secret, and nothing else may change.
import { redactPayload } from "sealtrail";
import { expect, test } from "vitest";
import { createRedactor, R, redactor, X } from "./fixtures.ts";

const words = (text) => text.trim().split(/\s+/);

test.each(
  words(`
    recoveryKey smsCode emailCode oobCode activationKey activation_code confirmation_token ConfirmationCode
    inviteCode invitation_token unlock_token reset_key resetPasswordToken backupCodes totpSecret mfa_code
    oauth_verifier oauth_token_secret code_verifier device_code client_assertion id_token_hint refresh_token
    SAMLResponse SAMLart RelayStateToken serviceTicket magicLink magicLinkUrl consumer_key service_role_key
    aws_secret_access_key SecretAccessKey SessionToken AccountKey SharedAccessSignature client-key-data
    SECRET_KEY_BASE API_KEY_PROD PGPASSWORD MYSQL_PWD smtp_pass db.passwd encrypted_password password_digest
    passwordHint secretAnswer tokenValue pinNumber otp_attempt csrfmiddlewaretoken authenticity_token
    __RequestVerificationToken g-recaptcha-token connect.sid PHPSESSID streamKey unsealKey seedPhrase
    dbpass storepass ntHash pinBlock setupKey wifi_key .dockerconfigjson kubeconfig g-recaptcha-response xprv
    contraseña Contrasena nueva_contraseña clave senha novaSenha motDePasse mot_de_passe mdp passwort Kennwort
    wachtwoord hasło nowe_hasło heslo şifre parola lösenord salasana jelszó kata_sandi mật_khẩu пароль
    новыйПароль 密码 新密码 密碼 验证码 パスワード 비밀번호 كلمة_المرور סיסמה पासवर्ड পাসওয়ার্ড รหัสผ่าน
  `),
)("the field %s", (name) => {
  expect(redactPayload({ [name]: "plain" })).toEqual({ [name]: R });
});

test.each(
  words(`
    oobCode ticket SAMLart oauth_verifier reset_key code state user_code login_verifier consent_challenge
    session_code token_hash access_token X-Amz-Credential X-Goog-Signature sig apikey pgtIou _wpnonce rlkey
  `),
)("the query parameter %s", (name) => {
  expect(redactor.query(`${name}=plain&page=2`)).toEqual({ [name]: R, page: "2" });
  expect(redactor.text(`/cb?${name}=plain&page=2`)).toBe(`/cb?${name}=${R}&page=2`);
});

test.each([
  "https://acme.webhook.office.com/webhookb2/§",
  "https://outlook.office.com/webhook/§",
  "https://prod-1.westus.logic.azure.com/workflows/a/triggers/manual/paths/invoke?sv=1.0&sig=§",
  "posted to https://hooks.zapier.com/hooks/catch/§/ twice",
  "https://discord.com/api/v10/webhooks/123/§?wait=true",
  "https://canary.discordapp.com/api/webhooks/123/§",
  "https://api.telegram.org/bot§/sendMessage",
  "https://maker.ifttt.com/trigger/door/with/key/§",
  "https://hook.eu1.make.com/§.",
  "https://chat.googleapis.com/v1/spaces/A/messages?key=§&token=§",
  "https:\\/\\/hooks.slack.com\\/services\\/§",
  "https://§:x-oauth-basic@git.example/repo",
  "https://app.example/cb#access_token=§&token_type=bearer",
  "https://app.example/#/reset-password/§",
  "open app.example/verify-email/§, then sign in",
  "GET /api/auth/reset-password/§?callbackURL=%2Fhome 302",
  "(see /users/confirmation/§)",
  "/accounts/reset/MQ/§/",
  "/login?next=%2Finvite%2F§%3Fa%3D1&b=2",
  "curl -u admin:§ https://api.example/v1",
  "curl -s --user 'admin:§' -X POST",
  "curl https://api.example -u §: -d amount=5",
  'curl -H "Authorization: Bearer §" https://api.example',
  "curl -H 'X-Api-Key: §' https://api.example",
  'curl -H "Cookie: §" https://api.example',
  "mysql -h db -uroot -p§ shop",
  "sshpass -p § ssh deploy@host",
  "redis-cli -h cache -a § ping",
  "docker login -u ci -p § registry.example",
  "keytool -list -storepass § -v",
  "PGPASSWORD=§ psql -h db",
  "aws configure set aws_secret_access_key § --profile ci",
  "app:§@tcp(db:3306)/x",
  "dsn app:§@unix(/run/mysql.sock)/x failed",
  "app:§@db.example:5432/main",
  "jdbc:oracle:thin:scott/§@db:1521:orcl",
  "smtp login kim:§@mail.example failed",
  "npm config set //registry.example/:_authToken §",
  "wget --password=§ file",
  "host=db password=§ dbname=app",
  "CREATE USER app IDENTIFIED BY '§' REQUIRE SSL",
  "ALTER ROLE app WITH PASSWORD '§' VALID UNTIL 'infinity'",
  "machine api.example login ci password §",
  "the password is § until Monday",
  "login failed (user=kim, password=§) from 10.0.0.1",
  "retry with token=§ after 5 s",
  "user: kim, password: §, role: admin",
  "db:\n  password: §\n  host: db",
  "contraseña: § (temporal)",
  "密码：§",
  '<add key="SmtpPassword" value="§" />',
  'mutation { login(email: "a@b.example", password: "§") { id } }',
  'mutation($password: String = "§", $id: ID!) { deleteWorkspace(id: $id) }',
  "{ password: §, remember: true }",
  "db:\n  password: |\n    §\n  host: db",
  "env:\n- name: DB_PASSWORD\n  value: §\n- name: PORT\n  value: 80",
  '<wsse:Password Type="PasswordText">§</wsse:Password>',
  'Content-Disposition: form-data; name="password"\r\n\r\n§\r\n--boundary',
  "ENV API_TOKEN §",
  "WIFI:T:WPA;S:office;P:§;;",
  "https://mainnet.infura.io/v3/§",
])("the text %j", (text) => {
  const stored = text.replaceAll("§", R);
  expect(redactPayload(text.replaceAll("§", X))).toBe(stored);
  expect(redactPayload(stored)).toBe(stored);
});

test.each([
  ["password: correct horse battery\nuser: kim", `password: ${R}\nuser: kim`],
  ["login(password: swordfish) { id }", `login(password: ${R}) { id }`],
  ["/invite/kqzjxwvbnm", `/invite/${R}`],
  ["password=$uper5ecret", `password=${R}`],
  ["password={bcrypt}abc user=kim", `password=${R} user=kim`],
  ["SET password = 'it''s' WHERE id = 1", `SET password = '${R}' WHERE id = 1`],
  ['curl -b "sid=a; b=c" https://api.example', `curl -b "${R}" https://api.example`],
  ["secret: >-\r\n  one\r\n\r\n  two\r\nport: 1", `secret: >-\r\n  ${R}\r\nport: 1`],
  [`pi_3MtwBwLkdIwHu7ix28a3tqPa_secret_${X}${X}`, `pi_3MtwBwLkdIwHu7ix28a3tqPa${R}`],
  ["mnemonic: one2 two three four", `mnemonic: ${R}`],
  [
    '{ "z": 12345678901234567890,\n  "name": "token", "value": "a" }',
    `{ "z": 12345678901234567890,\n  "name": "token", "value": "${R}" }`,
  ],
])("the whole secret in %j", (text, stored) => expect(redactPayload(text)).toBe(stored));

test.each([
  { path: ["password"], value: "§", oldValue: "§", type: "CHANGE" },
  { kind: "E", path: ["users", 0, "apiKey"], lhs: "§", rhs: "§" },
  { setting: "smtp_password", value: "§" },
  { ParameterKey: "DbPassword", ParameterValue: "§" },
  { option_name: "mailgun_api_key", option_value: "§" },
  { column: "password_hash", previous: "§", current: "§" },
  { loc: ["body", "password"], input: "§", msg: "too short" },
  { type: "password", value: "§", temporary: false },
  { Name: "/prod/db", Type: "SecureString", Value: "§" },
  { key: "DATABASE", value: "§", sensitive: true },
  { kind: "Secret", data: "§" },
  { session: { id: "§", userId: "u_7" } },
  { secrets: { name: "prod", STRIPE: "§" } },
  { code: "§", password: "§", email: "kim@mail.example" },
  { mfa: { code: "§" } },
  { name: "app", value: "§", httpOnly: true },
  { role_id: "r1", secret_id: "§" },
  { apiKey: { id: "k_1", scopes: ["read"], key: "§", hash: "§", owner: { id: 1, password: "§" } } },
  { tokens: [{ name: "ci", expiresAt: "2027-01-01", value: "§" }, "§"] },
  { credentials: { username: "kim", pw: "§", other: "§" } },
  { cookiePreferences: { analytics: false, sessionToken: "§" } },
  { args: ["deploy", "--token", "§"] },
  { sent: ["Host", "a.example", "Authorization", "§"] },
  ["password", "§"],
])("the value %j", (value) => {
  const fill = (secret) => JSON.parse(JSON.stringify(value).replaceAll("§", secret));
  expect(redactPayload(fill(X))).toEqual(fill(R));
});

test.each([
  [
    { phone: "+15550100", code: "123456" },
    { phone: "+15550100", code: R },
  ],
  [{ mfa: { code: 123456 } }, { mfa: { code: R } }],
  [{ token: { id: X } }, { token: R }],
  [{ cookies: { id: X } }, { cookies: R }],
  [{ tokens: { count: 1, [X]: 1 } }, { tokens: { count: 1, [R]: R } }],
  [{ rows: [["password", "swordfish"]] }, { rows: [["password", R]] }],
  [{ file: Buffer.from(X).toJSON() }, { file: { type: "Buffer", size: 12 } }],
])("by its place, in %j", (value, stored) => expect(redactPayload(value)).toEqual(stored));

test("a kept name is exempt by name alone, and an added one wins", () => {
  const { value, query, text } = createRedactor({
    keepFields: ["token", "pin", "value"],
    keepQueryParams: ["state", "code"],
    redactBodyFields: ["pin"],
  });
  expect(
    value({ Token: "ETH", accessToken: X, pin: 1, a: { token: `Bearer ${X}` }, b: { token: { secret: X } } }),
  ).toEqual({
    Token: "ETH",
    accessToken: R,
    pin: R,
    a: { token: `Bearer ${R}` },
    b: { token: { secret: R } },
  });
  expect(value({ key: "password", value: "on" })).toEqual({ key: "password", value: "on" });
  expect(query(`state=CA&code=Bearer+${X}&token=${X}`)).toEqual({
    state: "CA",
    code: `Bearer ${R}`,
    token: R,
  });
  expect(text(`/a?state=CA&key=${X}`)).toBe(`/a?state=CA&key=${R}`);
});
