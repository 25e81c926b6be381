import { BUDGET } from './budget.ts';
import { DISCOVERY } from './discovery.ts';
import { NAMES } from './names.ts';
import { PLUGIN_RULES } from './plugins.ts';
import { SETTINGS } from './settings.ts';
import { TEXT } from './text.ts';

/** One scenario for each rule of the listing. The real client supplies the expected result. */
export const SCENARIOS = { ...DISCOVERY, ...NAMES, ...TEXT, ...PLUGIN_RULES, ...SETTINGS, ...BUDGET };
