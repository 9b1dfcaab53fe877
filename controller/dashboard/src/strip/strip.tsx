// The score, to lay over a video. It is a page of its own, so that nothing else is ever drawn.

import { render } from "preact";
import { useBoards } from "../api/boards";
import { Client, useNews } from "../api/client";
import { TEAMS } from "../game/teams";
import { Ball, Period, Situation } from "../scoreboard/score";

const LONG_NAME = 15; // letters, past which a name is set smaller, on two lines

/** What a page says aloud would go out on the stream. */
class SilentClient extends Client {
  override event(): void {}
}

function Strip({ client, board }: { client: Client; board: string | null }) {
  useNews(client);
  const boards = useBoards(client, board !== null);
  const game =
    board === null
      ? client.state?.game
      : boards.find((each) => each.board === Number(board) && each.status === "up")?.game;
  if (!game) return null;
  return (
    <main aria-label="Score">
      {TEAMS.map((team) => (
        <p key={team} class={`team ${team}`} data-won={game.winner === team}>
          <span class="who" data-long={game.teams[team].length > LONG_NAME}>
            <bdi>{game.teams[team]}</bdi>
          </span>{" "}
          <Ball game={game} team={team} />
          <b data-score={team}>{game.score[team]}</b>
        </p>
      ))}
      <Period game={game} now={client.now} />
      <Situation game={game} />
    </main>
  );
}

// With no game it shows no text, and its first words would be cut off in a wider font.
document.fonts.load('600 1em "Barlow Condensed"');
const board = new URLSearchParams(location.search).get("board");
render(<Strip client={new SilentClient()} board={board} />, document.body);
