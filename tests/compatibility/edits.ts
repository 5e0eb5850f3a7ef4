const at = (seq, chain = "trail:default") => `chain = '${chain}' AND seq = ${seq}`;
const set = (change, where = at(9)) => `UPDATE audit_entries SET ${change} WHERE ${where}`;
const STEP = at(1, "execution:default");
const copy = (where, change) =>
  `CREATE TEMP TABLE forged AS SELECT * FROM audit_entries WHERE ${where}; UPDATE forged SET ${change};
   INSERT INTO audit_entries SELECT * FROM forged; DROP TABLE forged`;

/** What somebody with access may have done to a store of format 1, as SQL for both databases. */
export const EDITS = {
  "an envelope's text": set("envelope = replace(envelope, 'success', 'failure')"),
  "an envelope with a new field": set(`envelope = replace(envelope, '"v":1', '"v":1,"x":1')`),
  "an envelope with white space": set(`envelope = replace(envelope, '"v":1', '"v": 1')`),
  "an envelope that is no JSON": set("envelope = 'lost'"),
  "an envelope that is null": set("envelope = 'null'"),
  "an envelope's time": set(`envelope = replace(envelope, '"time":"2', '"time":"1')`),
  "an actor's text": set(`actor = '{"principal_id":"u_other"}'`),
  "content that is no JSON": set("content = '{'"),
  "a part erased with no record": set(
    "actor = NULL, actor_salt = NULL, principal_id = NULL, principal_key = NULL",
  ),
  "a part removed with its salt left": set("content = NULL"),
  "the column principal_id": set("principal_id = 'u_other'"),
  "the column tenant_id": set("tenant_id = 'other'"),
  "the column id": set("id = 'none'"),
  "the column time": set("time = 5"),
  "a hash": set("hash = prev_hash"),
  "a hash that is no hex": set("hash = 'lost'"),
  "a mac": set("mac = hash"),
  "a mac in upper case": set("mac = upper(mac)"),
  "a missing mac": set("mac = NULL"),
  "a missing seal": set("hash = NULL, mac = NULL"),
  "a key's id": set("key_id = '0123456789abcdef'"),
  "a link": set("prev_hash = hash"),
  "a salt": set("actor_salt = content_salt"),
  "a salt that is no hex": set("actor_salt = 'lost'"),
  "a digest": set("actor_digest = content_digest"),
  "a deleted row": `DELETE FROM audit_entries WHERE ${at(9)}`,
  "a deleted start": "DELETE FROM audit_entries WHERE chain = 'trail:default' AND seq < 8",
  "a cut end": "DELETE FROM audit_entries WHERE chain = 'trail:default' AND seq > 20",
  "a deleted chain": "DELETE FROM audit_entries WHERE chain = 'execution:default'",
  "a record repeated at the end": copy(at(9), "seq = 900"),
  "a record repeated in a new chain": copy(at(9), "chain = 'trail:forged'"),
  "a repeated step": copy(STEP, "seq = 900"),
  "a step moved into the trail": set("chain = 'trail:default', seq = 900", STEP),
  "a negative seq": copy(at(9), "seq = -4"),
  "a seq that no record can have": copy(at(9), "seq = 9223372036854775807"),
  "an anchor's text": set("envelope = replace(envelope, 'payout', 'report')", STEP),
  "the count of executions": "UPDATE audit_chains SET anchors = 1 WHERE chain = 'execution:default'",
};

export const repeatedRow = copy(at(9), "time = time");
