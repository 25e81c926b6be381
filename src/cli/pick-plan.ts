import { isCancel, multiselect, select } from '@clack/prompts';
import type { Plan } from '../fit/types.ts';
import { outcomeLine } from '../report/terminal/fit.ts';
import { stepLine } from '../report/words.ts';
import { visibleLine } from '../text/visible.ts';

/** Lets the user pick a plan and untick steps. Resolves to nothing if they back out. */
export async function pickPlan(plans: Plan[]): Promise<Plan | undefined> {
  const offered = plans.filter(({ steps }) => steps.length > 0);
  const plan = await select<Plan | undefined>({
    message: 'Apply a plan?',
    options: [
      ...offered.map((each) => ({
        value: each,
        label: `${each.id}${each.recommended ? ' (recommended)' : ''}`,
        hint: outcomeLine(each).toLowerCase(),
      })),
      { value: undefined, label: 'not now' },
    ],
  });
  if (isCancel(plan) || !plan) return undefined;
  if (plan.steps.length === 1) return plan;
  const steps = await multiselect({
    message: 'Untick any step with the space bar',
    options: plan.steps.map((step) => ({
      value: step,
      label: visibleLine(stepLine(step)),
      hint: visibleLine(step.reason),
    })),
    initialValues: plan.steps,
    maxItems: 12,
    required: false,
  });
  return isCancel(steps) ? undefined : { ...plan, steps: plan.steps.filter((step) => steps.includes(step)) };
}
