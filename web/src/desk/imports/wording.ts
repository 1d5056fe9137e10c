import type { SheetProblemFragment } from "#graphql";

/** The server quotes a sheet's text in backticks, which only programmers read as quotation marks. */
export function withQuotes(message: string): string {
  return message.replace(/`([^`]*)`/g, "“$1”");
}

export function sheetName(file: string, tab: string | null | undefined): string {
  return tab ? `${file}, tab “${tab}”` : file;
}

export function placeOf({ file, sheet, row, column }: SheetProblemFragment): string {
  return [sheetName(file, sheet), row && `row ${row}`, column && `column ${column}`].filter(Boolean).join(", ");
}
