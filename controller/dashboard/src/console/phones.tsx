// The paired phones, and a code for the next.

import { useEffect, useState } from "preact/hooks";
import { ask } from "../api/http";
import type { Invitation, ListedPhone } from "../api/types";
import { submitting } from "../base/widgets";
import { usePolled } from "./requests";
import { Complaint, Item, Sure } from "./widgets";

const PATH = "/console/phones";

export function Phones() {
  const { value: phones, silence, change, attempt, trouble } = usePolled<ListedPhone[]>(PATH);
  const [invitation, setInvitation] = useState<Invitation>();
  const [open, setOpen] = useState<string>();
  useEffect(() => setInvitation(undefined), [phones?.length]); // it works once
  useEffect(() => {
    if (!invitation) return;
    const lapsing = setTimeout(() => setInvitation(undefined), invitation.life_ms);
    return () => clearTimeout(lapsing);
  }, [invitation]);
  if (!phones) return <p class="note">{silence}</p>;
  const invite = () => attempt(async () => setInvitation(await ask("POST", PATH, {})));
  const rename = async (id: string, name: string) => {
    if (await change("PUT", `${PATH}/${id}`, { name })) setOpen(undefined);
  };
  return (
    <>
      {!trouble?.field && <Complaint trouble={trouble} />}
      {invitation ? (
        <>
          <img class="code" src={invitation.qr} alt="QR code that pairs one phone" />
          <p class="note">
            Scan this with the new phone's Camera app, or open this page there and type{" "}
            <b>{invitation.code}</b>. It pairs one coach, within {invitation.life_ms / 60_000}{" "}
            minutes.
          </p>
        </>
      ) : (
        <button type="button" class="confirm" onClick={invite}>
          Add a phone
        </button>
      )}
      {phones.map(({ id, name, role, paired_on, used_on, is_you }) => (
        <div class="console" key={id}>
          <Item
            title={name}
            kind="own-case"
            aria-expanded={open === id}
            go={() => setOpen(open === id ? undefined : id)}
          >
            {role === "owner" ? "Owner" : "Coach"}.{" "}
            {is_you ? "This phone." : `Last used ${used_on ?? paired_on}.`}
          </Item>
          {open === id && (
            <>
              <form onSubmit={submitting((typed) => rename(id, typed("name")))}>
                <input
                  type="text"
                  name="name"
                  aria-label="Name"
                  defaultValue={name}
                  maxLength={40}
                />
                <button type="submit">Rename</button>
              </form>
              <Complaint trouble={trouble} field="name" />
              <Sure label="Remove" yes="Remove it" act={() => change("DELETE", `${PATH}/${id}`)}>
                {is_you ? "This phone" : name} will only be able to watch.
                {role === "owner" && " If it has seen the password for apps, that changes too."}
              </Sure>
            </>
          )}
        </div>
      ))}
    </>
  );
}
