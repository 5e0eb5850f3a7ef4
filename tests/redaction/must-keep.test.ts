// The cases are model-labelled. Each looks like a secret in some way, and is a fact that a record needs.
import { redactPayload } from "sealtrail";
import { expect, test } from "vitest";
import { redactor } from "./fixtures.ts";

const UUID = "3f2b8c1e-7a4d-4e9b-b6c5-0d1e2f3a4b5c";

test.each(
  `
    authorizationAmount authorization_id authorizationStatus authorization_endpoint priorAuthorization
    tokenSymbol tokenAddress tokenDecimals tokenBalance token_endpoint_auth_method tokenUrl totalTokens
    nextPageToken ContinuationToken ClientRequestToken idempotency_token designTokens tokenomics
    passwordExpiryDays passwordMinLength password_policy passwordChangedBy passwordless passwordRequirements
    cookiePreferences cookieConsent cookieDomain cookie_max_age secretName SecretArn secretRotationDays
    credentialType apiKeyPrefix api_key_last4 apiKeyOwner otpChannel otpAttempts jwtIssuer authProvider
    emailSignature signatureAlgorithm signedBy boardingPass passRate bypass passport pinned spinner mapPin
    checkoutSessionId sessionCount publicKey primaryKey sortKey idempotencyKey keyboard accessKeyId keywords
    postalCode countryCode statusCode promoCode errorCode currency_code ticket ticketId secretariat hashtag
  `
    .trim()
    .split(/\s+/),
)("the field %s", (name) => {
  expect(redactPayload({ [name]: "plain" })).toEqual({ [name]: "plain" });
});

test.each([
  "mutation($password: String!, $id: ID!) { deleteWorkspace(id: $id, password: $password) { id } }",
  "query Q($p: String!, $token: [Token!]!) { login(password: $p) { ok } }",
  "input Login { email: String!, password: String! }",
  "UPDATE users SET password = $1 WHERE id = $2",
  "UPDATE users SET password = ?, name = ?",
  'update "users" set "password" = $1 where "id" = $2',
  "update users set password = ? where id = ?",
  "UPDATE users SET password = $1 RETURNING id",
  "select * from sessions where token = $1 limit 1",
  "token: expired",
  "Invalid password: must be at least 8 characters",
  "password:\n  minLength: 8",
  "assignee:kim2024@mail.example",
  "password reset requested by u_7",
  "the password was changed on 2027-01-02",
  "arn:aws:secretsmanager:eu-west-1:123456789012:secret:prod/db-AbCdEf",
  "https://docs.example/guide#getting-started",
  "https://git.example/a/b/issues/7#issuecomment-1234567890",
  "https://git.example/a/b/blob/main/a.ts#L100-L120",
  `https://app.example/#/orders/${UUID}`,
  "ssh://git@git.example/a/b.git",
  "postgres://app@db/main",
  "git@git.example:a/b.git",
  "mailto:kim@mail.example",
  "user:kim@mail.example",
  "nginx:1.27@sha256:0a1b2c3d4e5f",
  "docker run -u 1000:1000 -p 8080:80 app",
  "mkdir -p build && ssh -p 2222 host",
  "mysql -h db -p shop",
  "docker login --password-stdin registry.example",
  "https://discord.com/channels/1/2",
  "/auth/reset-password/success",
  "secretsmanager:GetSecretValue",
  "sk-learn-pipeline-for-training-models",
  '<Credentials version="2"><User>kim</User></Credentials>',
  "curl -b jar.txt https://api.example",
  "/verify/step-2",
  "/invite/kim@mail.example",
  "/login/oauth2/callback",
  `/tokens/${UUID}`,
  `/presets/${UUID}`,
  `/orders/${UUID}/confirm`,
  "/search?q=a%20b%23c",
  '{ "b": 1.50, "apiKey": { "id": "k_1" }, "hasPassword": true }',
])("the text %j", (text) => expect(redactPayload(text)).toBe(text));

test.each([
  { scopes: ["api_keys", "read"] },
  { scopes: ["secrets", "s3:read"] },
  { changed: ["password", "email"] },
  { changedFields: ["password", "address1"] },
  { anything: ["token", "displayName"] },
  ["password", "email"],
  { apiKey: { id: "k_1", name: "CI", scopes: ["read"], createdAt: "2027-01-01", revoked: false } },
  { authorization: { id: "iauth_1", amount: 1200, currency: "eur", status: "pending" } },
  { token: { symbol: "ETH", decimals: 18 } },
  { token: { symbol: "USDC", address: "0xa0b8" } },
  { permissions: { secrets: "write", issues: "read" } },
  { secretKeyRef: { name: "db", key: "url" } },
  { usage: { tokens: 1200 }, resetToken: null },
  { setting: "password_min_length", value: 12 },
  { setting: "require_password", value: true },
  { type: "token", from: "0xa1", to: "0xb2" },
  { code: "123456", name: "Widget", price: 3 },
  { args: ["login", "--password-stdin", "--verbose"] },
])("the value %j", (value) => expect(redactPayload(value)).toEqual(value));

test("a changed scope", () => {
  const [before, after] = [{ scopes: ["api_keys", "read"] }, { scopes: ["api_keys", "write"] }];
  expect(redactor.changes(before, after)).toEqual({ before, after });
});
