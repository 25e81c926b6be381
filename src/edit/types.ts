/** A change to one key of a JSON file. Swapping `before` and `after` gives its reverse. */
export interface KeyChange {
  path: string[];
  /** Absent when there was no such key. */
  before?: unknown;
  /** Absent when the key goes. */
  after?: unknown;
  /** The key holds a list, and the change adds `after` to it or takes `before` from it. */
  inList?: boolean;
  /** Removing the key removes the containers that it leaves empty, but not this many outermost ones. */
  keep?: number;
}

export interface FileChange {
  path: string;
  /** The whole text. `null` when there is no such file. */
  before: string | null;
  after: string | null;
  /** For a settings file. These alone are shown, since the rest may be secret. */
  keys?: KeyChange[];
  /** Shown instead of a diff, for a file that is ours. */
  summary?: string;
}

/** What one command would do. Nothing is written until it is applied. */
export interface ChangeSet {
  command: string;
  files: FileChange[];
  /** What the user should know before agreeing. */
  remarks: string[];
  /** Set when this takes back a command: the journal entry to retire. */
  undoes?: JournalEntry;
}

export interface JournalEntry {
  /** Of the entry's own file. */
  path: string;
  command: string;
  time: string;
  files: FileChange[];
  /** Innermost first. */
  createdFolders: string[];
}
