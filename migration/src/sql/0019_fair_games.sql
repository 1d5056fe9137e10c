-- Each save raises it, so that a change made from an older copy of a deck can be refused.
ALTER TABLE decks ADD COLUMN version integer NOT NULL DEFAULT 1;
