// The page on a phone: the scoreboard, one view below it, and STOP.

import { type Client, useNews } from "./api/client";
import { dedicated } from "./api/forms";
import { lazy } from "./base/lazy";
import { browse, openView, useView, type View } from "./base/view";
import { VoiceButton } from "./base/voice_button";
import { useGivingDate } from "./console/network/phone_date";
import { Controls } from "./controls/controls";
import { Dock } from "./dock/dock";
import { StopButton } from "./dock/motor_buttons";
import { useDraft } from "./entry/draft";
import { History } from "./history/history";
import { useArrivalFromGuest } from "./link/host_page";
import { useLinkNews } from "./link/news";
import { LinkLine, TableTitle } from "./link/status";
import { Approval } from "./pairing/approval";
import { CodeForm, usePairingLink } from "./pairing/code_form";
import { Faults } from "./scoreboard/faults";
import { Lost } from "./scoreboard/lost";
import { Scoreboard } from "./scoreboard/scoreboard";

const Console = lazy(() => import("./lazy").then((parts) => parts.Console));
const League = lazy(() => import("./lazy").then((parts) => parts.League));
const PhoneWall = lazy(() => import("./lazy").then((parts) => parts.PhoneWall));

export function Phone({ client }: { client: Client }) {
  useNews(client);
  usePairingLink(client);
  useGivingDate(client);
  useArrivalFromGuest();
  const view = useView();
  const { browsing } = view;
  const { state } = client;
  const [draft, setDraft] = useDraft(client, view);
  const news = useLinkNews(state?.link);
  const toggle = (wanted: View["browsing"], label: string) => (
    <button
      type="button"
      aria-pressed={browsing === wanted}
      onClick={() => browse(browsing === wanted ? undefined : wanted)}
    >
      {label}
    </button>
  );
  const inControl = client.mayCommand;
  const send = inControl ? client.send : null;
  const offersBoards = browsing ? browsing === "league" && !view.task && !view.game : !inControl;
  const request = inControl ? dedicated(state).pair : undefined;
  return (
    <div
      class="app"
      data-live={state !== null}
      data-view={browsing}
      data-game={Boolean(state?.game)}
    >
      <header>
        {/* It takes the title's place, where no finger is on its way to anything else. */}
        {request && browsing !== "phones" && (
          <button type="button" class="request" onClick={() => browse("phones")}>
            {request.label}
          </button>
        )}
        <TableTitle name={client.name} {...{ state, news }} />
        {toggle("league", "League")}
        {toggle("games", state?.game ? "Stats" : "Games")}
        <VoiceButton voice={client.voice} />
        {toggle("console", "Table")}
      </header>
      <p class="notice" role="alert">
        {client.notice}
      </p>
      <main>
        <Scoreboard client={client} />
        <div class="panel">
          <Lost client={client} />
          <Faults {...{ client, inControl }} />
          {state && browsing === "games" && <History {...{ state, send }} />}
          {state && browsing === "phones" && <Approval form={request} send={client.send} />}
          {client.isLinked && offersBoards && (
            <div class="row">
              <button type="button" onClick={() => openView({ browsing: "boards" })}>
                All boards
              </button>
            </div>
          )}
          {browsing === "boards" && <PhoneWall client={client} />}
          {browsing === "league" && (
            <League {...{ state, news, send }} isOwner={inControl && client.isOwner} />
          )}
          {browsing === "console" && <Console {...{ client, news }} />}
          {state && !browsing && inControl && (
            <Controls {...{ state, client, view, draft, setDraft }} />
          )}
          {state && !browsing && !inControl && <CodeForm client={client} />}
          {!browsing && <LinkLine {...{ state, news }} />}
        </div>
      </main>
      <footer>
        <Dock client={client} covered={!inControl || Boolean(browsing && browsing !== "phones")} />
        {inControl && <StopButton client={client} kind="stop" label="STOP" />}
      </footer>
    </div>
  );
}
