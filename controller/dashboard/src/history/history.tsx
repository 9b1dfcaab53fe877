// The record of the game that is on, or of a past one. Nothing is fetched until this is open.

import { useState } from "preact/hooks";
import { useFetched } from "../api/http";
import type { GameState, Report } from "../api/types";
import { Tabs } from "../base/widgets";
import { BoxScore } from "./box_score";
import { GameList } from "./game_list";
import { Drives, PlayByPlay } from "./plays";
import { Reopen, type Reopener } from "./reopen";

const VIEWS = { Plays: PlayByPlay, Drives, "Box score": BoxScore };
type View = keyof typeof VIEWS;
const TABS = [...(Object.keys(VIEWS) as View[]), "All games" as const];

interface Props {
  game: GameState | null;
  /** The game that it opens at. */
  first?: string;
  /** Null for a phone that only watches. */
  reopener: Reopener | null;
}

export function History({ game, first, reopener }: Props) {
  const [tab, setTab] = useState<View | "All games">(first ? "Box score" : "Plays");
  const [picked, setPicked] = useState(first === game?.id ? null : (first ?? null));
  const id = picked ?? game?.id;
  const version = JSON.stringify({ ...game, clock: null });
  const pick = (chosen: string) => {
    setPicked(chosen === game?.id ? null : chosen);
    setTab("Box score");
  };
  return (
    <div class="history">
      {id && <Tabs label="Reports" names={TABS} shown={tab} show={setTab} />}
      {id && tab !== "All games" ? (
        <GameReport
          {...{ id, reopener }}
          view={tab}
          past={id !== game?.id}
          version={picked ?? version}
        />
      ) : (
        <GameList version={version} pick={pick} />
      )}
    </div>
  );
}

function GameReport(props: {
  id: string;
  view: View;
  past: boolean;
  version: string;
  reopener: Reopener | null;
}) {
  const { answer, error } = useFetched<Report>(`/games/${props.id}`, props.version);
  if (!answer) return <p class="note">{error ?? "Loading…"}</p>;
  const Shown = VIEWS[props.view];
  return (
    <>
      {props.past && (
        <h2 class="group past">
          Past game: <bdi class="name">{answer.teams.home}</bdi> and{" "}
          <bdi class="name">{answer.teams.away}</bdi>
        </h2>
      )}
      {props.past && props.reopener && (
        <Reopen key={props.id} id={props.id} final={answer.winner !== null} {...props.reopener} />
      )}
      <Shown report={answer} />
    </>
  );
}
