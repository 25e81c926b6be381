- id: skillsight
  name: skillsight check
  description: Check that Claude Code skills load, fit the listing's budget and survive compaction.
  entry: skillsight check
  language: node
  # Names, duplicates and the budget depend on all the skills, so the repository is checked as a whole.
  pass_filenames: false
  files: (?i)(^|/)(skills?\.md$|(skills|commands|\.claude|\.claude-plugin)/|skillsight\.config\.json$)
