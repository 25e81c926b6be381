import type { PageData } from '../../answers/page.ts';
import { count, signed, thousands } from '../../text/format.ts';
import { stepLine } from '../words.ts';

export function Plans({ plans, model }: Pick<PageData, 'plans'> & { model: string }) {
  if (plans.every(({ steps, cautions }) => steps.length + cautions.length === 0)) return null;
  return (
    <section>
      <h2>
        Ways to get them back <small>on {model}</small>
      </h2>
      <div class="plans">
        {plans.map(({ id, recommended, dropped, tokens, givesUp, cautions, steps }) => (
          <article key={id} class={recommended ? 'recommended' : undefined}>
            <h3>
              {id} {recommended && <small>recommended</small>}
            </h3>
            <p>
              <b>{thousands(dropped)}</b> dropped, <b>{signed(tokens)}</b> tokens a request
            </p>
            {steps.length > 0 && <p>Gives up {givesUp}.</p>}
            {cautions.slice(0, 3).map((caution) => (
              <p key={caution} class="caution">
                ⚠ {caution}
              </p>
            ))}
            {steps.length > 0 && (
              <>
                <details>
                  <summary>{count(steps.length, 'step')}</summary>
                  <ul>
                    {steps.map((step) => (
                      <li key={step.key.join()}>
                        {stepLine(step)}: {step.reason}
                      </li>
                    ))}
                  </ul>
                </details>
                <code>skillsight fit --apply {id}</code>
              </>
            )}
          </article>
        ))}
      </div>
    </section>
  );
}
