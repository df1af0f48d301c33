// Keeps what was typed with its player when the seating or a name has changed since.
// `seats` is a form's field: each player's name by their id, or in released drafts a list of names.
const HOLDING_A_SEAT = /^(taker|dealer|first_dealer|last_trick|order-\d)$/;
const NAMED_BY_SEAT = /^(points-|signs-)(\d)$/;

export const namesIn = (seats) => Object.values(JSON.parse(seats || "[]"));

/** For each earlier seat, its player's seat now. Null if that cannot be told. */
function newSeats(earlier, seats) {
  for (const part of [Object.keys, Object.values]) {
    const [before, now] = [earlier, seats].map((text) => part(JSON.parse(text || "[]")));
    const moved = before.map((player) => now.indexOf(player));
    if (moved.length === now.length && !moved.includes(-1)) return moved;
  }
  return null;
}

export const seatNow = (seat, earlier, seats) =>
  newSeats(earlier, seats)?.[seat]?.toString() ?? seat;

const nameNow = (name, earlier, seats) =>
  name.replace(NAMED_BY_SEAT, (_, kind, seat) => kind + seatNow(seat, earlier, seats));

export const movedCaret = (caret, earlier, seats) =>
  caret && { ...caret, id: nameNow(caret.id, earlier, seats) };

/** The counts and chosen players among `fields`, moved to the present `seats`. */
export function movedFields(fields, earlier, seats) {
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [
      nameNow(name, earlier, seats),
      HOLDING_A_SEAT.test(name) ? seatNow(value, earlier, seats) : value,
    ]),
  );
}

/** Only the server reads melds and cards, so they stay in the order of `tapped_seats`. */
export function reseated(draft, seats) {
  if (!draft || draft.seats === seats || !newSeats(draft.seats, seats)) return draft;
  const tapped_seats = draft.tapped_seats || draft.seats;
  const caret = movedCaret(draft.caret, draft.seats, seats);
  return { ...movedFields(draft, draft.seats, seats), caret, seats, tapped_seats };
}
