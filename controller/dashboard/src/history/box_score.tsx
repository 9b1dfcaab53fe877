import type { Report } from "../api/types";
import { TEAMS } from "../game/teams";

export function BoxScore({ report: { box, teams, score, periods } }: { report: Report }) {
  return (
    <>
      <table class="periods" aria-label="Score by period">
        <thead>
          <tr>
            <td />
            {box.periods.home.map((_, index) => (
              <th key={index} scope="col">
                {index < periods ? index + 1 : "OT"}
              </th>
            ))}
            <th scope="col">Total</th>
          </tr>
        </thead>
        <tbody>
          {TEAMS.map((team) => (
            <tr key={team}>
              <th scope="row" class={team}>
                <bdi class="name">{teams[team]}</bdi>
              </th>
              {box.periods[team].map((points, index) => (
                <td key={index}>{points}</td>
              ))}
              <td>{score[team]}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <table class="totals" aria-label="Team totals">
        <thead>
          <tr>
            <td />
            {TEAMS.map((team) => (
              <th key={team} scope="col">
                <bdi class="name">{teams[team]}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {box.teams.map(({ key, label, home, away }) => (
            <tr key={key}>
              <th scope="row">{label}</th>
              <td>{home}</td>
              <td>{away}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {box.players.length > 0 && (
        <ul class="cards" aria-label="Players">
          {box.players.map(({ team, number, stats }) => (
            <li key={`${team} ${number}`} class={team}>
              <p class="line">
                <bdi class="name">{teams[team]}</bdi> <b>{`#${number}`}</b>
              </p>
              <p class="about">
                {stats.map(({ label, value }) => `${label} ${value}`).join(" · ")}
              </p>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
