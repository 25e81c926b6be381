import type { Fit } from '../../answers/fit.ts';
import { groupBy, sum } from '../../collections.ts';
import type { Outcome, Plan, Step } from '../../fit/types.ts';
import { count, percent, signed, someOf, thousands, windowSize } from '../../text/format.ts';
import { pathShortener } from '../paths.ts';
import { demandOf, modelLine, stepLine } from '../words.ts';
import { firstOf, noteLines, type View } from './parts.ts';
import { Screen, type Terminal } from './screen.ts';
import { bold, dim, type Text, warning } from './spans.ts';

export function renderFit(fit: Fit, terminal: Terminal, { all, flags }: View, isPrompting = false): string {
  const { budget, dropped, plans, trims } = fit;
  const screen = new Screen(terminal);
  const shorten = pathShortener(fit);
  const best =
    plans.find((plan) => plan.steps.length > 0 && plan.dropped.length === 0) ??
    plans.find((plan) => plan.dropped.length < dropped.length);

  screen.headline(bold(dropped.length === 0 ? headroomLine(fit) : verdictOf(dropped.length, best)));
  screen.field('Listing', demandOf(budget)).field('Model', modelLine(fit, budget)).gap();
  if (dropped.length > 0) {
    const others = plans[0]?.elsewhere.filter(({ window }) => window !== fit.model.window) ?? [];
    const rows = plans.map((plan) => [
      plan.id,
      plan.dropped.length,
      ...others.map(({ window }) => plan.elsewhere.find((other) => other.window === window)?.dropped ?? 0),
      plan.newlyCut.entries,
      plan.newlyCut.characters,
      signed(plan.tokens).padStart('Tokens a request'.length),
    ]);
    screen
      .table(
        [
          'Plan',
          'Dropped',
          ...others.map(({ window }) => `On ${windowSize(window)}`),
          'Newly cut',
          'Characters cut',
          'Tokens a request',
        ],
        rows,
      )
      .gap();
    for (const plan of plans) writePlan(screen, plan, all);
  }
  if (trims.length > 0 && (all || dropped.length > 0)) {
    const total = `${count(trims.length, 'description')} cut to ${trims[0]?.target} would free ${thousands(sum(trims, ({ recovers }) => recovers))}`;
    screen.gap().field(
      'Trim',
      all
        ? total
        : screen.some(
            trims.map(({ name }) => name),
            `${total}: `,
          ),
    );
    if (all)
      screen
        .gap()
        .table(
          ['Description', 'Length', 'Target', 'Frees'],
          trims.map(({ name, length, target, recovers }) => [name, length, target, recovers]),
        )
        .gap();
  }
  screen.fields('Notes', firstOf(noteLines(fit.notes, shorten), all ? Infinity : 3));
  return screen.next(!isPrompting && best && `skillsight fit --apply ${best.id}${flags}`).toString();
}

export function headroomLine({ budget: { limit, needed } }: Fit): string {
  const spare = Math.max(0, limit - needed);
  return `Nothing is dropped, and ${count(spare, 'character')} (${percent(spare / limit)}) of the budget ${spare === 1 ? 'is' : 'are'} free.`;
}

function verdictOf(dropped: number, best: Plan | undefined): string {
  const problem = `${count(dropped, 'description is', 'descriptions are')} dropped.`;
  if (!best) return `${problem} No setting can bring any back.`;
  return `${problem} The ${best.id} plan gets ${best.dropped.length === 0 ? (dropped === 1 ? 'it' : 'them all') : thousands(dropped - best.dropped.length)} back.`;
}

function writePlan(screen: Screen, { id, steps, givesUp, cautions, dropped }: Plan, all: boolean): void {
  const changes = all ? steps.map((step): Text => [stepLine(step), dim(` ${step.reason}`)]) : [summarise(steps)];
  const remains = all && dropped.length > 0 && `Still dropped: ${dropped.join(', ')}`;
  screen.fields(id, [
    ...changes,
    steps.length > 0 && dim(`gives up ${givesUp}`),
    ...firstOf(cautions.map(warning), all ? Infinity : 2),
    remains,
  ]);
}

function summarise(steps: Step[]): string {
  const groups = groupBy(steps, ({ key, value }) =>
    key[0] === 'skillOverrides' ? value : key[0] === 'enabledPlugins' ? 'off' : undefined,
  );
  const parts = [...groups].flatMap(([value, group]) =>
    value === undefined
      ? group.map(({ key, value: set }) => `${key.at(-1)} ${set}`)
      : [
          `${someOf(
            group.map(({ key }) => key[1] ?? ''),
            1,
          )} ${value}`,
        ],
  );
  return parts.join(', ');
}

export function outcomeLine({ dropped }: Outcome): string {
  return dropped.length === 0
    ? 'Nothing is dropped'
    : `${count(dropped.length, 'description is', 'descriptions are')} still dropped`;
}
