// Words the server's messages and places in a sheet for a commissioner.
import type { SheetProblemFragment } from "#graphql";

/** Swaps the backticks round a sheet's text for quotation marks, since only programmers read them as such. */
export function withQuotes(message: string): string {
  return message.replace(/`([^`]*)`/g, "“$1”");
}

export function sheetName(file: string, tab: string | null | undefined): string {
  return tab ? `${file}, tab “${tab}”` : file;
}

export function placeOf({ file, sheet, row, column }: SheetProblemFragment): string {
  return [sheetName(file, sheet), row && `row ${row}`, column && `column ${column}`].filter(Boolean).join(", ");
}
