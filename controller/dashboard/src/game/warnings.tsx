export function PutsGameAway() {
  return (
    <p class="warning">A game is under way. This puts it away, and you can go on with it later.</p>
  );
}

export function ReopensFinal() {
  return (
    <p class="warning">
      This game is over. If it is a league game, a correction changes the standings, and Undo takes
      its result out of them until it is finished again.
    </p>
  );
}
