/** Limits and defaults that every measured release shares. Text lengths are in UTF-16 units. */

export const DEFAULT_FRACTION = 0.01;
export const DEFAULT_CAP = 1536;
export const BUDGET_VARIABLE = 'SLASH_COMMAND_TOOL_CHAR_BUDGET';

export const SKILL_FILE_BYTES = 1_000_000;
/** Commands, and everything in a plugin. */
export const OTHER_FILE_BYTES = 1_048_576;
export const FRONTMATTER_LENGTH = 65_536;
export const PLUGIN_FIELD_LENGTH = 4096;
export const FALLBACK_LENGTH = 100;
export const ALIAS_LENGTH = 256;

export const SMALL_WINDOW = 200_000;
export const LARGE_WINDOW = 1_000_000;

/** Ends a cut body in transcripts, and is what the cut is costed with. */
export const CUT_MARKER =
  '\n\n[... skill content truncated for compaction; use Read on the skill path if you need the full text]';
export const BASE_DIRECTORY = 'Base directory for this skill: ';
