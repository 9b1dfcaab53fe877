// One league: its own page, and the screens that open from it.

import type { ComponentChildren, FunctionComponent } from "preact";
import { useState } from "preact/hooks";
import type { ListedTeam, Overview, Rosters } from "../../api/types";
import { goBack, NEW_LEAGUE, openView, showLeague, unlessLeft, useView } from "../../base/view";
import { submitting } from "../../base/widgets";
import { amount } from "../../base/words";
import { ToHost } from "../../link/host_page";
import { Text } from "../fields";
import { useResource } from "../requests";
import { Complaint, Item, Sure } from "../widgets";
import { teamsWithDrafts } from "./drafts";
import { History } from "./history";
import { ImportResults } from "./import_results";
import { type Report, remove, type ScreenProps, send, useDoing } from "./requests";
import { Roster } from "./roster";
import { Site } from "./site";
import { AddTeam, Team } from "./team";
import { RosterList } from "./weigh_in";
import { Clash, Unsaved } from "./widgets";

const SCREENS: Record<string, FunctionComponent<ScreenProps & { team: string }>> = {
  add: AddTeam,
  team: Team,
  rosters: RosterList,
  roster: Roster,
  import: ImportResults,
  history: History,
  rename: Rename,
  site: Site,
};

interface LeagueProps {
  id: string;
  version: unknown;
  deeds: number;
  done(report: Report): ComponentChildren;
  report: Report;
}

export function League({ id, version, deeds, done, report: reportAbove }: LeagueProps) {
  const { screen = "", detail = "" } = useView();
  const league = useResource<Overview>(`/leagues/${id}`, version);
  const rosters = useResource<Rosters>(`/leagues/${id}/rosters`, version);
  if (!league.value || !rosters.value) {
    return <Complaint trouble={league.trouble ?? rosters.trouble} />;
  }
  const report: Report = async (deed, next) => {
    await Promise.all([league.look(), rosters.look()]);
    await reportAbove(deed, next);
  };
  const Screen = league.value.host ? Hosted : (SCREENS[screen] ?? Page);
  return (
    <>
      {done(report)}
      <h3 class="title">{league.value.name}</h3>
      <Screen
        key={`${screen} ${deeds} ${detail}`}
        league={league.value}
        rosters={rosters.value}
        team={detail}
        report={report}
      />
    </>
  );
}

function Page({ league, report }: ScreenProps) {
  const { id, teams } = league;
  const open = (screen: string, detail?: string) => () => openView({ screen, detail });
  const unsaved = teamsWithDrafts("team", id);
  return (
    <>
      <button type="button" class="confirm" onClick={() => showLeague(id)}>
        Games and standings
      </button>
      <div class="row">
        <button type="button" onClick={open("rosters")}>
          Rosters
        </button>
        <button type="button" onClick={open("import")}>
          Import results
        </button>
        <button type="button" onClick={open("history")}>
          History
        </button>
      </div>
      <div class="row">
        <button type="button" onClick={open("rename")}>
          Rename or delete
        </button>
        <button type="button" onClick={open("site")}>
          Web site
        </button>
        <button
          type="button"
          onClick={() => openView({ item: undefined, screen: NEW_LEAGUE, detail: id })}
        >
          Next season
        </button>
      </div>
      <h3>{amount(teams.filter(({ dropped }) => !dropped).length, "team")}</h3>
      <button type="button" onClick={open("add")}>
        Add a team
      </button>
      {teams.map((team) => (
        <Item kind="own-case" key={team.name} title={team.name} go={open("team", team.name)}>
          {unsaved.includes(team.name) && <Unsaved />}
          {about(team)}
        </Item>
      ))}
      <LatestRules {...{ league, report }} />
    </>
  );
}

/** A league has its own copy of its book, which a change to a house rule leaves alone. */
function LatestRules({ league, report }: Omit<ScreenProps, "rosters">) {
  const { act, trouble, busy } = useDoing(report);
  if (league.playoffs_begun) return null;
  const update = () => act(() => send(league.id, { do: "UpdateRules" }));
  return (
    <>
      <Sure label="Use the latest rules" yes="Use them" act={() => busy || update()}>
        From now on, {league.name} plays by its rule book as it is today. Its schedule and its
        results stay.
      </Sure>
      <Complaint trouble={trouble} />
    </>
  );
}

function Hosted({ league: { id, host } }: ScreenProps) {
  return (
    <>
      <button type="button" class="confirm" onClick={() => showLeague(id)}>
        Games and standings
      </button>
      <p class="note">
        This table is a guest, and its host keeps this league. An owner of the host changes its
        teams, rosters and results there.
      </p>
      <ToHost host={host ?? ""} to={{ league: id }}>
        Open the host's page
      </ToHost>
    </>
  );
}

const about = ({ dropped, division, coach, games }: ListedTeam): string =>
  [dropped && "Dropped out", division, coach, `${amount(games, "game")} so far`]
    .filter(Boolean)
    .join(" · ");

function Rename({ league, report }: ScreenProps) {
  const [opened] = useState(league.revision);
  const [name, setName] = useState(league.name);
  const { act, trouble, busy } = useDoing(report);
  const save = (seen: number) => act(() => send(league.id, { do: "Rename", name, seen }), goBack);
  const removeIt = async () => {
    const leave = unlessLeft(goBack);
    const deed = await remove(league.id, league.name);
    leave(); // not as the deed's next step, since this screen may go with its league
    return deed;
  };
  return (
    <fieldset class="console" disabled={busy}>
      <form class="console" onSubmit={submitting(() => save(opened))}>
        <Text label="Name of the league" value={name} set={setName} isNeeded />
        <button type="submit" class="confirm">
          Rename
        </button>
      </form>
      <Clash {...{ trouble, save }} revision={league.revision} giveUp={goBack} />
      <Sure label="Delete the league" yes="Delete it" act={() => act(removeIt)}>
        {league.name} will leave every phone and the panel. You can bring it back whole, from
        “Deleted leagues”.
      </Sure>
    </fieldset>
  );
}
