// The league on a phone. Nothing is fetched until this is open.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Send } from "../api/forms";
import type { ListedGame, Overview, State } from "../api/types";
import { useSettled } from "../base/tap_guards";
import { scrollToTop } from "../base/text_size";
import { changeView, goBack, makeLeague, manageLeague, openView, useView } from "../base/view";
import { Heading, Tabs } from "../base/widgets";
import { History, reportOf } from "../history/history";
import { ToHost } from "../link/host_page";
import { guestsWords, type LinkNews, lostWords, refusedOf } from "../link/news";
import { useChanges } from "./changes";
import { Chooser, useChosenLeague } from "./chooser";
import { TaskForm } from "./forms/task";
import { KeptByHost, linkFor, nextOn, Refused, Twice } from "./linked";
import { usePlayButton } from "./play_button";
import { BracketTab } from "./playoffs";
import { printLeague, usePrintout } from "./printout";
import { RulingsTab } from "./rulings";
import { Schedule } from "./schedule";
import { isPlayed, pathOf } from "./season";
import { Standings } from "./standings";
import { TeamOrPlayer } from "./statistics/seasons";
import { StatsTab } from "./statistics/statistics";
import type { TabProps } from "./tab";
import { Today } from "./today";
import { useSeason } from "./use_season";

const TABS = {
  Today,
  Standings,
  Schedule,
  Stats: StatsTab,
  Bracket: BracketTab,
  Rulings: RulingsTab,
};
type Tab = keyof typeof TABS;
const DOWNLOADS: Tab[] = ["Standings", "Schedule", "Bracket"];

interface LeagueProps {
  state: State | null;
  news: LinkNews;
  send: Send | null; // null for a phone that only watches
  isOwner: boolean;
}

export function League({ state, news, send, isOwner: ownsTable }: LeagueProps) {
  const { leagueTab, game: report, task: opened, seasonOf } = useView();
  const chosen = useChosenLeague();
  const { leagues, season, error, refresh } = useSeason(opened?.league ?? chosen, state);
  // A guest plays its host's leagues, and can change nothing in them.
  const isOwner = ownsTable && !season?.host;
  const mayEnter = send && !season?.host;
  const link = linkFor(season, state?.link);
  const linkWords = link && (link.host ? guestsWords(news) : lostWords(news));
  const task = mayEnter && opened?.league === season?.id ? opened : undefined;
  const { playButton, question } = usePlayButton({ state, news, season, send });
  const changes = useChanges(season, isOwner, refresh);
  const isCovered = Boolean(question || report || task || seasonOf);
  const root = usePlace(leagueTab, isCovered);
  // The second tap of a double one must not land on what the first has brought into view.
  // Nor must a finger land on what the table's state, or another table's news, has moved under it.
  const rivals = season?.played_twice.flatMap(({ games }) => games).length ?? 0;
  const above = [linkWords, refusedOf(link).length, rivals, season && nextOn(link, season)?.number];
  const settled = useSettled(useMemo(() => ({}), [isCovered, !state, changes.outcome, ...above]));
  const firstTab = useMemo(() => season && firstTabOf(season), [season?.id]);
  usePrintout(season);

  if (!season) {
    const isNone = leagues?.length === 0;
    const isGuest = Boolean(state?.link?.host);
    const who = isGuest ? "An owner of the host" : "An owner of this table";
    const none = `There is no league yet. ${isOwner && !isGuest ? "" : `${who} can make one.`}`;
    return (
      <div class="league" ref={root}>
        {error && leagues && leagues.length > 1 && (
          <Chooser leagues={leagues} shown={chosen ?? ""} />
        )}
        <p class="note" role="status">
          {error ?? (isNone ? none : "Loading…")}
        </p>
        {isNone && isOwner && !isGuest && (
          <button type="button" class="confirm" onClick={makeLeague}>
            Make a league
          </button>
        )}
      </div>
    );
  }

  const tabs = tabsOf(season, isOwner);
  const tab = tabs.find((name) => name === (leagueTab ?? firstTab)) ?? "Standings";
  const Shown = TABS[tab];
  const seen = season.revision;
  const reportFor = (game: ListedGame) => <ReportButton game={game} host={season.host} />;
  const notes = season.notes.filter((note) => !season.played_twice.some((it) => it.note === note));
  const tabProps: TabProps = {
    season,
    link,
    isOwner,
    open: (task) => openView({ task: { ...task, league: season.id, seen } }),
    act: (command) => changes.act({ ...command, seen }),
    openerOf: (game) =>
      isOwner || (mayEnter && !isPlayed(game))
        ? () => tabProps.open({ name: "result", game })
        : undefined,
    buttonsFor: (game) => (
      <>
        {isPlayed(game) ? reportFor(game) : playButton(game)}
        {tabProps.openerOf(game) && (
          <button type="button" onClick={tabProps.openerOf(game)}>
            {isPlayed(game) ? "Edit" : "Score"}
          </button>
        )}
      </>
    ),
  };
  return (
    <div class="league" ref={root}>
      {question}
      {report && (
        <>
          <Heading back={goBack}>Report</Heading>
          <History {...{ state, send }} />
        </>
      )}
      {seasonOf && !report && <TeamOrPlayer {...{ season, ...seasonOf }} />}
      {task && (
        <TaskForm key={task.name} {...{ task, season, link, news, isOwner }} make={changes.make} />
      )}
      {/* Hidden, not dropped, so that Back finds the same week and team. */}
      <fieldset class="league" hidden={isCovered} disabled={changes.busy || !settled}>
        <div class="heading">
          {leagues && leagues.length > 1 ? (
            <Chooser leagues={leagues} shown={season.id} />
          ) : (
            <h2 class="title">
              <bdi class="name">{season.name}</bdi>
            </h2>
          )}
          {isOwner && (
            <button type="button" onClick={() => manageLeague(season.id)}>
              Manage
            </button>
          )}
        </div>
        {error && (
          <p class="note" role="status">
            {error} This may be out of date.
          </p>
        )}
        <Tabs
          label="League"
          names={tabs}
          shown={tab}
          show={(leagueTab) => changeView({ leagueTab })}
        />
        {linkWords && (
          <p class="note link-note" role="status">
            {linkWords}
          </p>
        )}
        <Refused {...{ season, link }} />
        {season.played_twice.map((twice) => (
          <Twice key={twice.note} {...{ twice, reportFor }} {...tabProps} />
        ))}
        <Shown key={season.id} {...tabProps} />
        {season.host && <KeptByHost id={season.id} host={season.host} />}
        {notes.map((note) => (
          <p key={note} class="warning">
            {note}
          </p>
        ))}
        <div class="row takeaways">
          {DOWNLOADS.includes(tab) && (
            <a href={`${pathOf(season)}/${tab.toLowerCase()}.csv`} download="">
              {tab} CSV
            </a>
          )}
          <button type="button" onClick={() => printLeague(season)}>
            Print
          </button>
        </div>
        {changes.report}
      </fieldset>
    </div>
  );
}

function tabsOf(season: Overview, isOwner: boolean): Tab[] {
  const offered: Record<Tab, unknown> = {
    Today: isOwner || season.day || season.playoffs_begun,
    Standings: true,
    Schedule: true,
    Stats: true,
    Bracket: season.bracket,
    Rulings: isOwner || season.rulings.length,
  };
  return (Object.keys(TABS) as Tab[]).filter((tab) => offered[tab]);
}

const firstTabOf = ({ day, playoffs_begun, bracket }: Overview): Tab =>
  day || (playoffs_begun && !bracket?.champion) ? "Today" : "Standings";

/** A guest has the plays of its own games alone. */
function ReportButton({
  game: { game, played_on },
  host,
}: {
  game: ListedGame;
  host: string | null;
}) {
  if (!game) return null;
  if (host && played_on !== null) {
    return (
      <ToHost host={host} to={{ game }}>
        Report on host
      </ToHost>
    );
  }
  return (
    <button type="button" onClick={() => openView(reportOf(game))}>
      Report
    </button>
  );
}

/** A tab, and whatever covers it, opens at its top. A tab that is uncovered is where it was left. */
function usePlace(tab: string | undefined, isCovered: boolean) {
  const root = useRef<HTMLDivElement>(null);
  const left = useRef<[Element, number][]>([]);
  const wasCovered = useRef(isCovered);
  // By the time of an effect the tab is hidden, and its place is lost.
  if (isCovered && !wasCovered.current) {
    const frames = [".panel", ".app"].flatMap((frame) => root.current?.closest(frame) ?? []);
    left.current = frames.map((frame) => [frame, frame.scrollTop]);
  }
  wasCovered.current = isCovered;
  useLayoutEffect(() => {
    scrollToTop(root.current);
    if (!isCovered) for (const [frame, top] of left.current.splice(0)) frame.scrollTo(0, top);
  }, [tab, isCovered]);
  return root;
}
