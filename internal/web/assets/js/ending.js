// What a game says under its diagram: how to begin, or how it has ended.

import { anyOf, count, h } from "#dom";
import { isBestRefused, whyNotOwn } from "#scores";
import { lockID } from "#site";
import { command, remark, verdict } from "#verdict";

/** @param {Game} game @param {Board} board */
export function ending({ level, moves, beside }, board) {
  const replay = command(`replay ${lockID(level)} ${board.schedule}`);
  if (moves.length === 0) return opening(level);
  if (!level.breaks) {
    const held = board.outcome === "held";
    return !board.unfinished && verdict(held, held ? "✓ Survives." : "✗ Breaks.", board.summary, replay);
  }
  if (board.won) {
    const why = whyNotOwn(level, moves);
    return verdict(true, why ? `A win in ${count(moves.length, "move")}.` : `You win: you broke it in ${count(moves.length, "move")}.`,
      board.summary, !beside && [
        bug(level),
        why ? remark(`It is not saved as your best: ${why}.`)
          : isBestRefused(level) && remark("This browser refuses to store your best score, so it lasts only until you leave or reload the page."),
        replay,
      ]);
  }
  return board.choices.length === 0 &&
    verdict(false, "No win.", "The run is over, and the goal is not met. Undo, and try another way.", board.note && remark(board.note));
}

/** @param {Level} level */
function opening({ breaks, faults }) {
  const allowed = faults.length ? `You may cause one fault, marked !!: ${anyOf(faults)}.` : "This level needs no fault.";
  return h("p.question", {}, "You decide what happens next.",
    remark(`Each button is one move. ${breaks ? allowed : "Any fault, marked !!, is allowed."}`));
}

/** @param {Level} level */
const bug = ({ bug, lock }) => bug && h("span.cause", {}, h("b", {}, "The cause: "), bug.cause,
  remark("Repair line ", String(bug.source.line), " of ", h("code", {}, `exercises/${bug.source.file}`), ", and run ", h("code", {}, `locklab check ${lock}`), "."));

/**
 * @param {Board} board the player's win
 * @param {Rematch} again the same moves on the next stage
 */
export function rematchEnding(board, again) {
  const skipped = again.skippedAt.flatMap((number) => {
    const step = board.steps.find(({ move }) => move === number);
    return step ? `“${step.client ? `${step.client}: ` : ""}${step.text}”` : [];
  });
  const changes = remark(
    again.added > 0 && `${count(again.added, "more command")} had to be delivered. `,
    skipped.length > 0 && `This lock left no place for ${skipped.join(", ")}.`);
  return again.won
    ? verdict(false, "✗ It breaks too.", again.summary, changes)
    : verdict(true, `✓ No ${again.asked} here.`, again.note ?? "Nothing broke.", changes);
}
